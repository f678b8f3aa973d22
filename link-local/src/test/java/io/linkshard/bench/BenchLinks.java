package io.linkshard.bench;

import io.linkshard.system.Http;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Makes the links that a scenario visits and reads their counts, through the public API. */
final class BenchLinks {
    private static final int CLIENTS = 16;
    private static final int BATCH_CLIENTS = 2;
    private static final int BATCH = 1000;

    private BenchLinks() {}

    /** Destinations by code. No two codes differ only in case, which nginx's map would not tell apart. */
    static Map<String, String> create(Http api, int count, Object... options)
            throws InterruptedException, ExecutionException {
        Map<String, String> links = new LinkedHashMap<>();
        Set<String> folded = new HashSet<>();
        int made = 0;
        while (links.size() < count) {
            List<String> urls = IntStream.range(made, made + count - links.size())
                    .mapToObj(number -> "https://example.com/offers/" + number + "?utm_source=sms&utm_campaign=spring")
                    .toList();
            made += urls.size();
            List<List<String>> batches = IntStream.iterate(0, from -> from < urls.size(), from -> from + BATCH)
                    .mapToObj(from -> urls.subList(from, Math.min(urls.size(), from + BATCH)))
                    .toList();
            List<String> codes = inParallel(BATCH_CLIENTS, batches, some -> batch(api, some, options)).stream()
                    .flatMap(List::stream)
                    .toList();
            for (int i = 0; i < urls.size(); i++) {
                if (folded.add(codes.get(i).toLowerCase(Locale.ROOT))) {
                    links.put(codes.get(i), urls.get(i));
                }
            }
        }
        return links;
    }

    private static List<String> batch(Http api, List<String> urls, Object[] options) {
        List<Map<String, Object>> links = new ArrayList<>();
        for (String url : urls) {
            Map<String, Object> link = Http.fields(options);
            link.put("url", url);
            links.add(link);
        }
        return api.post("/api/v1/batch", Map.of("links", links))
                .expect(200)
                .json()
                .path("items")
                .valueStream()
                .map(item -> item.required("link").required("code").asString())
                .toList();
    }

    static long storedClicks(Http api, Collection<String> codes) throws InterruptedException, ExecutionException {
        return inParallel(codes, code -> api.link(code).path("clicks").asLong()).stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    static <T, R> List<R> inParallel(Collection<T> inputs, Function<T, R> call)
            throws InterruptedException, ExecutionException {
        return inParallel(CLIENTS, inputs, call);
    }

    private static <T, R> List<R> inParallel(int threads, Collection<T> inputs, Function<T, R> call)
            throws InterruptedException, ExecutionException {
        ExecutorService clients = Executors.newFixedThreadPool(threads);
        try {
            List<Future<R>> calls = inputs.stream()
                    .map(input -> clients.submit(() -> call.apply(input)))
                    .toList();
            List<R> results = new ArrayList<>();
            for (Future<R> each : calls) {
                results.add(each.get());
            }
            return results;
        } finally {
            clients.shutdownNow();
        }
    }
}
