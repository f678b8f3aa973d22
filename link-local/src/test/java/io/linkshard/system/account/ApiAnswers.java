package io.linkshard.system.account;

import static org.awaitility.Awaitility.await;

import io.linkshard.system.Http;
import io.linkshard.system.Response;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Reading the API's answers. */
final class ApiAnswers {
    static final Duration TIMEOUT = Duration.ofSeconds(20);

    private ApiAnswers() {}

    /** The fields that a 400 names. */
    static List<String> faultyFields(Response answer) {
        return answer.expect(400).json().path("errors").findValuesAsString("field");
    }

    /** One field of every item of a list, read two at a time so that the cursor is used. */
    static List<String> listed(Http client, String path, String field) {
        List<String> values = new ArrayList<>();
        String cursor = "";
        do {
            JsonNode page = client.get(
                            path + (path.contains("?") ? "&" : "?") + "limit=2&cursor=" + Http.encode(cursor))
                    .expect(200)
                    .json();
            page.path("items").forEach(item -> values.add(item.path(field).asString()));
            cursor = page.path("nextCursor").stringValue(null);
        } while (cursor != null);
        return values;
    }

    static Response awaitStatus(Http client, String path, int status) {
        return await().atMost(TIMEOUT).until(() -> client.get(path), answer -> answer.status() == status);
    }

    static <T> List<T> inParallel(int count, IntFunction<T> request) {
        ExecutorService threads = Executors.newFixedThreadPool(count);
        try {
            List<CompletableFuture<T>> answers = IntStream.range(0, count)
                    .mapToObj(i -> CompletableFuture.supplyAsync(() -> request.apply(i), threads))
                    .toList();
            return answers.stream().map(CompletableFuture::join).toList();
        } finally {
            threads.shutdownNow();
        }
    }
}
