package io.linkshard.local.demo;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The create service's API, under one key. */
record DemoApiClient(String url, String key) {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    DemoApiClient as(String otherKey) {
        return new DemoApiClient(url, otherKey);
    }

    JsonNode get(String path) throws IOException {
        return requireNonNull(call("GET", path, null, 0));
    }

    @Nullable
    JsonNode find(String path) throws IOException {
        return call("GET", path, null, 404);
    }

    JsonNode send(String method, String path, Object body) throws IOException {
        return requireNonNull(call(method, path, body, 0));
    }

    @Nullable
    JsonNode createUnlessTaken(String path, Object body) throws IOException {
        return call("POST", path, body, 409);
    }

    /** @param tolerated a status that gives null instead of a failure */
    private @Nullable JsonNode call(String method, String path, @Nullable Object body, int tolerated)
            throws IOException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url + "/api/v1" + path))
                .timeout(Duration.ofSeconds(60))
                .header("X-Api-Key", key)
                .header("Content-Type", "application/json")
                .method(
                        method,
                        body == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofByteArray(Json.write(body)))
                .build();
        try {
            HttpResponse<String> response = CLIENT.send(request, HttpResponse.BodyHandlers.ofString());
            if (response.statusCode() == tolerated) {
                return null;
            }
            if (response.statusCode() >= 300) {
                throw new IOException(
                        method + " " + path + " answered " + response.statusCode() + ": " + response.body());
            }
            return Json.MAPPER.readTree(response.body());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("Interrupted", e);
        }
    }
}
