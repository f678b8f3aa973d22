package io.linkshard.system.link;

import static io.linkshard.system.Http.fields;
import static io.linkshard.system.link.LinkSteps.awaitEnd;
import static io.linkshard.system.link.LinkSteps.startBulkEdit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.code.Shards;
import io.linkshard.system.Http;
import io.linkshard.system.TestSql;
import io.linkshard.system.TestStack;
import io.linkshard.system.TestUser;
import io.linkshard.system.UsesShared;
import io.linkshard.system.link.LinkModel.Entry;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** After any mix of writes, lists, totals, reports, tags and exports all say what a plain model says. */
@UsesShared
class FiguresAgreeIT {
    private static final List<String> TAGS = List.of("sms", "SMS", "vip", "a\"b", "秋");
    private static final List<String> GROUPS = List.of("default", "spring", "autumn");
    private static final List<String> SOURCES = List.of("mail", "Mail", "a b&c", "海报");
    private static final List<String> WORDS = List.of("Müller", "Straße", "秋季", "plain");

    private final Random random = new Random(16);
    private final TestStack stack = TestStack.shared();
    private final TestSql sql = stack.sql();
    private final TestUser owner = TestUser.create(stack, "correct horse battery");
    private final Http api = stack.api().key(owner.key());
    private final LinkModel model = new LinkModel();

    @Test
    void withTheIndexAndWhileItIsBeingFilled() throws SQLException {
        for (int batch = 0; batch < 4; batch++) {
            make(150);
        }
        change(120);
        awaitIndexed();
        compare(25);

        // What follows is made to look like an older instance's work: its links change, and the index does not.
        Map<Integer, List<Map<String, Object>>> before = indexRows();
        make(50);
        change(80);
        for (boolean logReachesBack : List.of(true, false)) {
            // The job waits for these rows. A position before the log's start makes it walk the tables.
            try (Connection stopped = sql.lock("SELECT 1 FROM link_index_progress");
                    Statement rewind = stopped.createStatement()) {
                rewind.execute("REPLACE INTO link_index_progress (shard, checked) SELECT shard, "
                        + (logReachesBack ? 0 : -5) + " FROM shard_counter");
                restoreIndex(before);
                compare(logReachesBack ? 12 : 2);
                stopped.commit();
            }
            stack.api().post("/api/v1/admin/jobs/link-index/run", null);
            change(10);
            compare(3);
            awaitIndexed();
            compare(12);
        }
    }

    private void make(int count) {
        List<Entry> made = Stream.generate(Entry::new).limit(count).toList();
        List<JsonNode> answers = LinkSteps.batch(
                api,
                made.stream()
                        .map(link -> {
                            Map<String, Object> body = chooseOptions(link);
                            body.put("strategy", "random");
                            return body;
                        })
                        .toList());
        for (int i = 0; i < count; i++) {
            made.get(i).code = answers.get(i).at("/link/code").stringValue();
            made.get(i).createdAt =
                    Instant.parse(answers.get(i).at("/link/createdAt").stringValue());
        }
        model.links.addAll(made);
    }

    private Map<String, Object> chooseOptions(Entry link) {
        link.group = pick(GROUPS);
        link.word = pick(WORDS);
        link.source = random.nextInt(4) == 0 ? null : pick(SOURCES);
        link.externalId = random.nextBoolean() ? null : "crm-" + random.nextInt(40);
        link.enabled = random.nextInt(8) > 0;
        link.tags = TAGS.stream().filter(tag -> random.nextInt(4) == 0).collect(Collectors.toCollection(TreeSet::new));
        return fields(
                "url",
                link.url(),
                "group",
                link.group,
                "externalId",
                link.externalId,
                "enabled",
                link.enabled,
                "tags",
                link.tags);
    }

    private void change(int times) {
        for (int i = 0; i < times; i++) {
            Entry link = pick(model.links);
            String path = "/api/v1/links/" + link.code;
            int kind = random.nextInt(40);
            if (link.deleted) {
                api.post(path + "/restore", null).expect(200);
                link.deleted = false;
            } else if (kind == 0) {
                retag(link.group, pick(TAGS), pick(TAGS));
            } else if (kind < 6) {
                api.delete(path).expect(204);
                link.deleted = true;
            } else if (kind < 12) {
                archive(link.code);
            } else if (kind < 20 || !link.enabled) {
                api.patch(path, chooseOptions(link)).expect(200);
            } else {
                click(link, 1 + random.nextInt(3));
            }
        }
        await().atMost(LinkSteps.TIMEOUT).untilAsserted(() -> {
            Map<String, JsonNode> stored = Stream.of("", "status=deleted")
                    .flatMap(query -> LinkSteps.list(api, "limit=500&" + query).stream())
                    .collect(Collectors.toMap(link -> link.path("code").asString(), link -> link));
            for (Entry link : model.links) {
                assertThat(stored.get(link.code).path("clicks").asLong()).isEqualTo(link.clicks);
                link.lastClickAt = link.clicks == 0
                        ? null
                        : Instant.parse(
                                stored.get(link.code).path("lastClickAt").asString());
            }
        });
    }

    private void click(Entry link, int times) {
        for (int i = 0; i < times; i++) {
            // A node may not have heard yet that the link was restored or enabled.
            link.clicks += stack.visitor().get("/" + link.code).status() == 302 ? 1 : 0;
        }
    }

    private void retag(String group, String added, String removed) {
        if (!added.equals(removed)) {
            awaitEnd(
                    api,
                    startBulkEdit(
                            api,
                            "filter",
                            fields("group", group),
                            "patch",
                            fields("addTags", List.of(added), "removeTags", List.of(removed))));
            for (Entry link : model.matching(Map.of("group", group))) {
                link.tags.add(added);
                link.tags.remove(removed);
            }
        }
    }

    private void archive(String code) {
        String table = LinkSteps.table(code);
        String whole = " WHERE domain_id = 0 AND code = ? AND tier = 0";
        String columns = "domain_id, code, url, title, external_id, tags, extras, version";
        sql.update(
                "REPLACE INTO " + table.replace("link", "link_history") + " (" + columns + ") SELECT " + columns
                        + " FROM " + table + whole,
                code);
        sql.update(
                "UPDATE " + table
                        + " SET tier = 1, url = NULL, title = NULL, external_id = NULL, tags = NULL, extras = NULL"
                        + whole,
                code);
    }

    private void compare(int filters) {
        Map<String, Long> tags = new TreeMap<>();
        model.matching(Map.of()).forEach(link -> link.tags.forEach(tag -> tags.merge(tag, 1L, Long::sum)));
        assertThat(LinkSteps.items(api.get("/api/v1/tags").expect(200).json()).stream()
                        .collect(Collectors.toMap(
                                tag -> tag.path("name").asString(),
                                tag -> tag.path("links").asLong())))
                .isEqualTo(tags);
        for (int i = 0; i < filters; i++) {
            compare(chooseFilter());
        }
    }

    private void compare(Map<String, String> filter) {
        String query = filter.entrySet().stream()
                .map(asked -> asked.getKey() + "=" + Http.encode(asked.getValue()))
                .collect(Collectors.joining("&"));
        List<Entry> expected = model.matching(filter);
        String sort = pick(List.of("createdAt", "clicks", "lastClickAt"));
        String order = pick(List.of("asc", "desc"));
        String list = query + "&sort=" + sort + "&order=" + order + "&limit=" + (5 + expected.size() / 4);
        String by = pick(List.of("tag", "group", "utmSource"));

        assertThat(LinkSteps.codes(api, list)).as(list).isEqualTo(LinkModel.sorted(expected, sort, order));
        JsonNode page =
                api.get("/api/v1/links?limit=1&total=true&" + query).expect(200).json();
        assertThat(page.path("total") + " " + page.path("totalIsExact"))
                .as(query)
                .isEqualTo(expected.size() + " true");
        JsonNode report = api.get("/api/v1/stats/campaign?by=" + by + "&" + query)
                .expect(200)
                .json();
        assertThat(totals(report)).as(query).isEqualTo(LinkModel.totals(expected));
        assertThat(report.path("rows")
                        .valueStream()
                        .collect(Collectors.toMap(row -> row.path("value").stringValue(""), FiguresAgreeIT::totals)))
                .as("%s by %s", query, by)
                .isEqualTo(LinkModel.rows(expected, by));
        assertThat(api.get("/api/v1/exports/links?" + query)
                        .expect(200)
                        .text()
                        .lines()
                        .skip(1)
                        .map(line -> line.split(",")[0].replaceAll(".*/", "")))
                .as(query)
                .containsExactlyElementsOf(LinkModel.sorted(expected, "createdAt", "desc"));
    }

    private Map<String, String> chooseFilter() {
        Map<String, List<String>> choices = new TreeMap<>(Map.of(
                "tag",
                TAGS,
                "group",
                GROUPS,
                "utmSource",
                SOURCES,
                "without",
                List.of("tag", "utmSource"),
                "externalId",
                List.of("crm-1", "crm-2", "crm-3"),
                "clicked",
                List.of("true", "false"),
                "minClicks",
                List.of("1", "2"),
                "q",
                List.of("müller", "straße", "秋季"),
                "status",
                List.of("active", "disabled", "deleted")));
        choices.put(
                pick(List.of("createdFrom", "createdTo")),
                List.of(pick(model.links).createdAt.toString()));
        Map<String, String> filter = new TreeMap<>();
        for (int i = random.nextInt(4); i > 0; i--) {
            String name = pick(List.copyOf(choices.keySet()));
            filter.put(name, pick(choices.get(name)));
        }
        return filter;
    }

    private static List<Long> totals(JsonNode row) {
        return Stream.of("links", "clickedLinks", "repeatLinks", "clicks")
                .map(name -> row.path(name).asLong())
                .toList();
    }

    private Map<Integer, List<Map<String, Object>>> indexRows() {
        return Shards.all().stream()
                .collect(Collectors.toMap(
                        shard -> shard,
                        shard -> sql.rows(
                                "SELECT * FROM link_index_" + shard + " WHERE workspace_id = ?", owner.workspaceId())));
    }

    private void restoreIndex(Map<Integer, List<Map<String, Object>>> rows) {
        sql.update("UPDATE shard_counter SET indexed = indexed - 1 WHERE head > 0");
        rows.forEach((shard, old) -> {
            sql.update("DELETE FROM link_index_" + shard + " WHERE workspace_id = ?", owner.workspaceId());
            if (!old.isEmpty()) {
                sql.update(
                        "INSERT INTO link_index_" + shard + " VALUES "
                                + String.join(",", Collections.nCopies(old.size(), "(?,?,?,?,?,?)")),
                        old.stream().flatMap(row -> row.values().stream()).toArray());
            }
            sql.update(
                    "UPDATE link_count_" + shard + " SET workspace_id = 0 WHERE workspace_id = ?", owner.workspaceId());
        });
    }

    private void awaitIndexed() {
        await().atMost(LinkSteps.TIMEOUT).until(() -> sql.number("SELECT SUM(head - indexed) FROM shard_counter") == 0);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
