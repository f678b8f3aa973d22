package io.linkshard.create.webhook.relay;

import static io.linkshard.create.webhook.EventType.CONVERSION_CREATED;
import static io.linkshard.create.webhook.EventType.LINK_CLICKED;
import static io.linkshard.create.webhook.EventType.LINK_CREATED;
import static io.linkshard.create.webhook.EventType.LINK_DELETED;
import static io.linkshard.create.webhook.EventType.LINK_FIRST_CLICKED;
import static io.linkshard.create.webhook.EventType.LINK_UPDATED;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.common.Json;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.TestAccount;
import io.linkshard.create.analytics.store.ClickIds;
import io.linkshard.create.analytics.store.ClickObserver;
import io.linkshard.create.analytics.store.ClickWriteStore;
import io.linkshard.create.analytics.store.ParsedClick;
import io.linkshard.create.analytics.store.TestClicks;
import io.linkshard.create.analytics.store.Visit;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.NewLink;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.create.LinkCreator;
import io.linkshard.create.link.edit.LinkEditor;
import io.linkshard.create.link.input.LinkInput;
import io.linkshard.create.link.input.LinkPatch;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.store.EventOutbox;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.webhook.EventType;
import io.linkshard.create.webhook.manage.NewWebhook;
import io.linkshard.create.webhook.manage.Webhooks;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Which deliveries come of which writes. Nothing is sent. */
class RelaysTest {
    private final Caller owner = TestAccount.create().caller();
    private final long workspace = owner.workspaceId();
    private final Origin origin = Origin.of(owner, "api");
    private final Server server = TestDatabase.bean(Servers.class).main();
    private final ClickObserver observer = TestDatabase.bean(ClickObserver.class);
    private final EventOutbox outbox = TestDatabase.bean(EventOutbox.class);

    @Test
    void aPersonsClickIsToldOnceThroughAReplayAndABotsNever() {
        long webhook = webhook(null, 1, LINK_CLICKED);
        Link link = link("externalId", "lead-1");
        ParsedClick click = click(link);
        ParsedClick bot =
                TestClicks.click(workspace, link.key(), Instant.now(), TestClicks.visit(Visit.Kind.BOT, "", ""));

        count(click, bot);
        count(click);

        assertThat(events(webhook)).singleElement().satisfies(event -> {
            assertThat(event.path("type").asString()).isEqualTo("link.clicked");
            assertThat(event.path("timestamp").asString())
                    .isEqualTo(Instant.ofEpochMilli(click.time()).toString());
            assertThat(event.at("/data/clickId").asString()).isEqualTo(ClickIds.format(click.id()));
            assertThat(event.at("/data/externalId").asString()).isEqualTo("lead-1");
            assertThat(event.at("/data/country").asString()).isEqualTo("SE");
        });
    }

    @Test
    void aWorkspaceWithoutWebhooksWritesNothingAndATransactionThatFailsTellsNothing() {
        Link link = link();
        count(click(link));
        assertThat(TestDatabase.jdbc()
                        .queryForList(
                                "SELECT id FROM webhook_outbox WHERE entry LIKE ?",
                                "%" + link.key().code() + "%"))
                .isEmpty();

        long webhook = webhook(null, 1, CONVERSION_CREATED);
        assertThatThrownBy(() -> server.transaction(jdbc -> {
                    outbox.add(jdbc, conversion("lost", link));
                    throw new IllegalStateException("on purpose");
                }))
                .hasMessage("on purpose");
        inTransaction(jdbc -> outbox.add(jdbc, conversion("kept", link)));

        assertThat(values(webhook, "/data/id")).containsExactly("kept");
    }

    @Test
    void theFirstClickComesOnceALinkAndNotForALinkThatWasClickedBefore() {
        Link old = link();
        count(TestClicks.click(workspace, old.key(), Instant.now().minusSeconds(60)));
        long webhook = webhook(null, 1, LINK_FIRST_CLICKED);
        Link link = link();
        Instant now = Instant.now();
        ParsedClick first = TestClicks.click(workspace, link.key(), now);

        count(TestClicks.click(workspace, link.key(), now.plusMillis(1)), first, click(old));
        assertThat(values(webhook, "/data/clickId")).containsExactly(ClickIds.format(first.id()));

        count(click(link), TestClicks.click(workspace, link.key(), now.minusMillis(1)));
        assertThat(events(webhook)).hasSize(1);
    }

    @Test
    void aClickInDoubtWaitsAndIsNeverToldIfItWasAScanners() {
        long webhook = webhook(null, 1, LINK_CLICKED, LINK_FIRST_CLICKED);
        Link link = link();
        ParsedClick scanner = click(link);
        ParsedClick person = click(link);
        inTransaction(jdbc -> observer.stored(jdbc, List.of(scanner, person), click -> Long.MAX_VALUE));
        assertThat(events(webhook)).isEmpty();

        move(scanner, Visit.Kind.BOT);
        TestDatabase.jdbc().update("UPDATE webhook_outbox SET due_at = due_at - 60000");

        assertThat(values(webhook, "/type")).containsExactly("link.clicked", "link.first_clicked");
        assertThat(values(webhook, "/data/clickId")).containsOnly(ClickIds.format(person.id()));
    }

    @Test
    void aClickThatWasToldIsTakenBackAndCanReturnUnderItsId() {
        long webhook = webhook(null, 1, LINK_CLICKED);
        ParsedClick click = click(link());
        count(click);
        String id = values(webhook, "/id").get(0);

        move(click, Visit.Kind.BOT);
        assertThat(values(webhook, "/type")).containsExactly("link.clicked", "link.click_reclassified");
        move(click, Visit.Kind.CLICK);

        assertThat(values(webhook, "/data/kind")).containsExactly("", "bot", "", "click");
        assertThat(values(webhook, "/id").get(2)).isEqualTo(id);
        assertThat(values(webhook, "/data/clickId")).containsOnly(ClickIds.format(click.id()));
    }

    @Test
    void eachChangeIsToldAsItLeftTheLinkThoughTheRelayComesLater() {
        link("title", "Made before the webhook");
        long all = webhook(null, 1, LINK_CREATED, LINK_UPDATED, LINK_DELETED);
        long tagged = webhook("sms", 1, LINK_CREATED, LINK_UPDATED, LINK_DELETED);
        Link link = link("title", "One", "tags", List.of("sms"));
        link = edit(link, "title", "Two", "tags", List.of());
        link = edit(link, "title", null);
        TestDatabase.bean(LinkEditor.class).edit(link, origin, same -> same.deleted(Instant.now()));

        assertThat(values(all, "/type"))
                .containsExactly("link.created", "link.updated", "link.updated", "link.deleted");
        assertThat(values(all, "/data/title")).containsExactly("One", "Two", "", "");
        assertThat(events(all).get(1).at("/data/changed")).hasToString("[\"tags\",\"title\"]");
        assertThat(values(tagged, "/data/version")).containsExactly("1", "2");
    }

    @Test
    void anErasureTakesOnePersonOutOfSinglesAndBatches() {
        long singles = webhook(null, 1, LINK_CLICKED);
        long batches = webhook(null, 100, LINK_CLICKED);
        Link ann = link("externalId", "ann");
        Link unnamed = link();
        count(click(ann), click(unnamed), click(link("externalId", "bob")));
        assertThat(events(batches))
                .singleElement()
                .satisfies(batch -> assertThat(batch.path("data")).hasSize(3));

        outbox.erase(workspace, "ann", List.of(unnamed.key()));

        assertThat(values(singles, "/data/externalId")).containsExactly("bob");
        assertThat(events(batches).get(0).findValuesAsString("externalId")).containsExactly("bob");
    }

    private long webhook(@Nullable String tag, int batchSize, EventType... events) {
        return TestDatabase.bean(Webhooks.class)
                .create(
                        owner,
                        Input.of(new NewWebhook("https://crm.example/hook", List.of(events), null, tag, batchSize)))
                .id();
    }

    private Link link(Object... fields) {
        ObjectNode json = json(fields).put("url", "https://example.com/" + TestDatabase.newId());
        NewLink request =
                TestDatabase.bean(LinkRequests.class).newLink(workspace, origin, Input.ofJson(json, LinkInput.class));
        return TestDatabase.bean(LinkCreator.class).create(request).link();
    }

    private Link edit(Link link, @Nullable Object... fields) {
        var patch = TestDatabase.bean(LinkRequests.class).patch(workspace, Input.ofJson(json(fields), LinkPatch.class));
        return TestDatabase.bean(LinkEditor.class).edit(link, origin, patch);
    }

    private static ObjectNode json(@Nullable Object... fields) {
        ObjectNode json = Json.MAPPER.createObjectNode();
        for (int i = 0; i < fields.length; i += 2) {
            json.set(String.valueOf(fields[i]), Json.MAPPER.valueToTree(fields[i + 1]));
        }
        return json;
    }

    private ParsedClick click(Link link) {
        return TestClicks.click(workspace, link.key(), Instant.now());
    }

    private void count(ParsedClick... clicks) {
        ClickWriteStore.store(server, 0, List.of(clicks), Map.of(), observer);
    }

    private void move(ParsedClick click, Visit.Kind kind) {
        var moved = new ClickObserver.Moved(click.id(), click.key(), workspace, TestClicks.visit(kind, "", ""));
        inTransaction(jdbc -> observer.reclassified(jdbc, List.of(moved)));
    }

    private EventOutbox.Event conversion(String id, Link link) {
        return new EventOutbox.Event(
                EventOutbox.CONVERSION_CREATED, workspace, id, Instant.EPOCH, link.key(), Map.of("id", id));
    }

    private void inTransaction(Consumer<JdbcTemplate> work) {
        server.transaction(jdbc -> {
            work.accept(jdbc);
            return true;
        });
    }

    private List<String> values(long webhook, String pointer) {
        return events(webhook).stream()
                .map(event -> event.at(pointer).asString(""))
                .toList();
    }

    /** Runs both relays to their end, and reads the bodies of the webhook's deliveries, oldest first. */
    private List<JsonNode> events(long webhook) {
        long now = System.nanoTime();
        while (requireNonNull(server.lastCounters()).startedNanos() - now < 0
                || TestDatabase.bean(OutboxRelay.class).pass(server).isPresent()
                || TestDatabase.bean(LinkChangeRelay.class).pass(server).isPresent()) {
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
        return TestDatabase.jdbc()
                .query(
                        "SELECT body FROM webhook_delivery WHERE webhook_id = ? ORDER BY id",
                        (row, n) -> Json.MAPPER.readTree(row.getBytes(1)),
                        webhook);
    }
}
