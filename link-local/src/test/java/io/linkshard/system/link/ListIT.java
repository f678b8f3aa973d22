package io.linkshard.system.link;

import static io.linkshard.system.Http.encode;
import static io.linkshard.system.Http.fields;
import static io.linkshard.system.link.LinkSteps.refusedField;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@UsesShared
class ListIT {
    private final TestStack stack = TestStack.shared();
    private final Http api = stack.newWorkspace();

    /** A batch's links share one timestamp, so nearly every page begins and ends among equals. */
    @Test
    void pagesMissAndRepeatNothingWhileOthersCreate() {
        int count = LinkSteps.SOAK ? 100_000 : 6_000;
        List<String> made = LinkSteps.create(api, count, i -> fields("url", "https://example.com/page/" + i));
        AtomicBoolean paging = new AtomicBoolean(true);
        AtomicInteger added = new AtomicInteger();
        CompletableFuture<Void> others = CompletableFuture.runAsync(() -> {
            while (paging.get()) {
                api.shorten("https://example.com/meanwhile/" + added.incrementAndGet(), "tags", List.of("meanwhile"));
            }
        });

        List<JsonNode> seen;
        try {
            await().until(() -> added.get() > 1);
            seen = LinkSteps.list(api, "limit=" + (LinkSteps.SOAK ? 500 : 137));
        } finally {
            paging.set(false);
            others.join();
        }

        assertThat(seen.stream()
                        .map(link -> Instant.parse(link.path("createdAt").asString()))
                        .toList())
                .isSortedAccordingTo(Comparator.reverseOrder());
        Stream<String> old = seen.stream()
                .filter(link -> link.path("tags").isEmpty())
                .map(link -> link.path("code").asString());
        assertThat(old.sorted().toList()).isEqualTo(made.stream().sorted().toList());
    }

    @Test
    void linksToOneUrlArePagedToo() {
        List<String> made =
                LinkSteps.create(api, 900, i -> fields("url", "https://example.com/" + i % 3, "strategy", "random"));

        assertThat(LinkSteps.codes(api, "limit=70&url=EXAMPLE.com/1"))
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 300)
                        .mapToObj(i -> made.get(3 * i + 1))
                        .toList());
    }

    @Test
    void wordsAreFoundInAnyFieldWhateverTheirCase() {
        String titled = api.shorten("https://example.com/a", "title", "Große ÄPFEL 🎉 100%");
        String coded = api.shorten("https://example.com/b", "code", "Ёлка-2030");
        String tagged = api.shorten("https://example.com/c", "tags", List.of("say \"hi\"", "🎁"));
        String personal = api.shorten("https://example.com/Deep/Path", "externalId", "Ann_1");
        stack.newWorkspace().shorten("https://example.com/a", "title", "Äpfel");

        assertThat(search("äpfel")).containsExactly(titled);
        assertThat(search("🎉  example")).containsExactly(titled);
        assertThat(search("%")).containsExactly(titled);
        assertThat(search("ёлка")).containsExactly(coded);
        assertThat(search(api.link(coded).path("shortUrl").asString())).containsExactly(coded);
        assertThat(search("\"hi\"")).containsExactly(tagged);
        assertThat(search("🎁")).containsExactly(tagged);
        assertThat(search("deep/path n_1")).containsExactly(personal);
        assertThat(search("äpfel ёлка")).isEmpty();
    }

    @Test
    void filtersCombine() {
        String both =
                api.shorten("https://example.com/1", "group", "spring", "tags", List.of("sms"), "externalId", "ann");
        String grouped = api.shorten("https://example.com/2", "group", "spring", "tags", List.of("sms2", "SMS"));
        String tagged = api.shorten("https://example.com/3", "tags", List.of("sms"), "externalId", "anna");
        stack.sql().update("UPDATE " + LinkSteps.table(tagged) + " SET import_id = 7 WHERE code = ?", tagged);
        stack.sql()
                .update(
                        "INSERT INTO " + LinkSteps.table(tagged).replace("link", "link_index")
                                + " SELECT workspace_id, 2, import_id, created_at, domain_id, code FROM "
                                + LinkSteps.table(tagged) + " WHERE code = ?",
                        tagged);

        assertThat(LinkSteps.codes(api, "group=spring")).containsExactlyInAnyOrder(both, grouped);
        assertThat(LinkSteps.codes(api, "tag=sms")).containsExactlyInAnyOrder(both, tagged);
        assertThat(LinkSteps.codes(api, "group=spring&tag=sms")).containsExactly(both);
        assertThat(LinkSteps.codes(api, "group=default")).containsExactly(tagged);
        assertThat(LinkSteps.codes(api, "group=none")).isEmpty();
        assertThat(LinkSteps.codes(api, "externalId=ann")).containsExactly(both);
        assertThat(LinkSteps.codes(api, "import=7")).containsExactly(tagged);
    }

    @Test
    void statusAndClicksFilter() {
        String active = api.shorten("https://example.com/active");
        String scheduled = api.shorten("https://example.com/soon", "startsAt", "2090-01-01T00:00:00Z");
        String disabled = api.shorten("https://example.com/off", "enabled", false);
        String usedUp = api.shorten("https://example.com/once", "maxClicks", 1);
        String expired = api.shorten("https://example.com/over");
        api.patch(
                        "/api/v1/links/" + expired,
                        fields("expiresAt", Instant.now().minusSeconds(1).toString()))
                .expect(200);
        stack.visitor().get("/" + usedUp).expect(302);
        stack.visitor().header("User-Agent", "Googlebot/2.1").get("/" + active).expect(302);

        Map.of("active", active, "scheduled", scheduled, "disabled", disabled, "used_up", usedUp, "expired", expired)
                .forEach((status, code) ->
                        assertThat(LinkSteps.codes(api, "status=" + status)).containsExactly(code));
        await().atMost(LinkSteps.TIMEOUT)
                .until(() -> api.link(active).path("botClicks").asInt()
                                + api.link(usedUp).path("clicks").asInt()
                        == 2);
        assertThat(LinkSteps.codes(api, "clicked=true")).containsExactly(usedUp);
        assertThat(LinkSteps.codes(api, "clicked=false"))
                .containsExactlyInAnyOrder(active, scheduled, disabled, expired);
    }

    @Test
    void anArchivedLinkIsFoundByWhatItsHistoryHolds() {
        String code =
                api.shorten("https://example.com/old", "title", "Winter", "tags", List.of("old"), "externalId", "bo");
        api.shorten("https://example.com/new");
        JsonNode whole = api.link(code);
        String table = LinkSteps.table(code);
        stack.sql()
                .update(
                        "INSERT INTO " + table.replace("_", "_history_")
                                + " (domain_id, code, version, url, title, external_id, tags, extras)"
                                + " SELECT domain_id, code, version, url, title, external_id, tags, extras FROM "
                                + table + " WHERE code = ?",
                        code);
        stack.sql()
                .update(
                        "UPDATE " + table
                                + " SET tier = 1, url = NULL, title = NULL, external_id = NULL, tags = NULL WHERE code = ?",
                        code);

        for (String query : List.of("q=winter", "tag=old", "externalId=bo", "url=https://example.com/old")) {
            assertThat(LinkSteps.list(api, query)).as(query).containsExactly(whole);
        }
        assertThat(LinkSteps.list(api, "q=summer")).isEmpty();
    }

    @Test
    void aBadParameterIsNamed() {
        for (String query : List.of(
                "tags=a",
                "status=gone",
                "clicked=1",
                "import=x",
                "limit=501",
                "cursor=AAAA",
                "domain=no.example",
                "tag=a&tag=b")) {
            assertThat(refusedField(api.get("/api/v1/links?" + query)))
                    .isEqualTo(query.substring(0, query.indexOf('=')));
        }
    }

    private List<String> search(String words) {
        return LinkSteps.codes(api, "q=" + encode(words));
    }
}
