package io.linkshard.system.link;

import static io.linkshard.system.Http.fields;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.code.ShortCode;
import io.linkshard.system.Http;
import io.linkshard.system.Response;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What the tests of the link API do again and again. */
final class LinkSteps {
    static final boolean SOAK = Boolean.getBoolean("soak");
    static final Duration TIMEOUT = Duration.ofMinutes(SOAK ? 20 : 2);

    private LinkSteps() {}

    /** The items of the answer. */
    static List<JsonNode> batch(Http api, List<?> links) {
        return items(
                api.post("/api/v1/batch", fields("links", links)).expect(200).json());
    }

    /** Makes this many new links, a thousand at a time, and returns their codes in order. */
    static List<String> create(Http api, int count, IntFunction<Map<String, Object>> link) {
        List<String> codes = new ArrayList<>();
        for (int from = 0; from < count; from += 1000) {
            var some = IntStream.range(from, Math.min(count, from + 1000))
                    .mapToObj(link)
                    .toList();
            for (JsonNode item : batch(api, some)) {
                assertThat(item.path("status").asInt()).as("%s", item).isEqualTo(201);
                codes.add(item.at("/link/code").asString());
            }
        }
        return codes;
    }

    /** Follows the list's cursors to its end. */
    static void forEachPage(Http api, String query, Consumer<List<JsonNode>> each) {
        String cursor = "";
        while (cursor != null) {
            JsonNode page = api.get("/api/v1/links?" + query + "&cursor=" + cursor)
                    .expect(200)
                    .json();
            each.accept(items(page));
            cursor = page.path("nextCursor").stringValue(null);
        }
    }

    static List<JsonNode> list(Http api, String query) {
        List<JsonNode> links = new ArrayList<>();
        forEachPage(api, query, links::addAll);
        return links;
    }

    static List<String> codes(Http api, String query) {
        return list(api, query).stream()
                .map(link -> link.path("code").asString())
                .toList();
    }

    static List<JsonNode> items(JsonNode page) {
        return page.path("items").valueStream().toList();
    }

    /** Returns the new bulk edit's path. */
    static String startBulkEdit(Http api, Object... namesAndValues) {
        return api.post("/api/v1/bulk-edits", fields(namesAndValues))
                .expect(202)
                .location();
    }

    static JsonNode awaitEnd(Http api, String bulkEdit) {
        return await().atMost(TIMEOUT)
                .until(
                        () -> api.get(bulkEdit).expect(200).json(),
                        edit -> !edit.path("state").asString().equals("running"));
    }

    /** The field that a 400 names first. */
    static String refusedField(Response answer) {
        return answer.expect(400).json().at("/errors/0/field").asString();
    }

    static <T> List<T> atOnce(int count, IntFunction<T> call) {
        ExecutorService threads = Executors.newFixedThreadPool(count);
        try {
            var calls = IntStream.range(0, count)
                    .mapToObj(i -> CompletableFuture.supplyAsync(() -> call.apply(i), threads))
                    .toList();
            return calls.stream().map(CompletableFuture::join).toList();
        } finally {
            threads.shutdownNow();
        }
    }

    /** For what a JSON parser would make of the value, to compare with a part of an answer. */
    static JsonNode json(Object value) {
        return Http.JSON.readTree(Http.JSON.writeValueAsString(value));
    }

    static String table(String code) {
        return "link_" + new ShortCode(code).shard();
    }

    /** Returns the undo, once it has ended. */
    static JsonNode undo(Http api, String bulkEdit) {
        return awaitEnd(api, api.post(bulkEdit + "/undo", null).expect(202).location());
    }

    /** A bulk edit's state, and how many links it matched, changed and failed. */
    static String summary(JsonNode edit) {
        return Stream.of("state", "matched", "changed", "failed")
                .map(name -> edit.path(name).asString())
                .collect(Collectors.joining(" "));
    }
}
