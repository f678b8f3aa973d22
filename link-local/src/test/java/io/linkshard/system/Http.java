package io.linkshard.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * An immutable HTTP client for one address. It never follows a redirect.
 *
 * <p>A body that is a {@code String}, a {@code byte[]} or a {@link BodyPublisher} is sent as it is, and anything else is
 * written as JSON. The content type is JSON unless a header says otherwise. A failed connection or a timeout throws
 * {@link UncheckedIOException}.
 */
public final class Http {
    public static final JsonMapper JSON = JsonMapper.shared();

    static {
        System.setProperty("jdk.httpclient.allowRestrictedHeaders", "host");
    }

    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(Duration.ofSeconds(10))
            .build();

    private final String base;
    private final Map<String, String> headers;
    private final Duration timeout;

    public Http(String base) {
        this(base, Map.of(), Duration.ofSeconds(60));
    }

    private Http(String base, Map<String, String> headers, Duration timeout) {
        this.base = base;
        this.headers = headers;
        this.timeout = timeout;
    }

    /** A JSON object from names and values in turn; unlike {@code Map.of}, it keeps order and takes null. */
    public static Map<String, Object> fields(Object... namesAndValues) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            fields.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return fields;
    }

    /** Percent-encodes a path segment or a query value. */
    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    public String base() {
        return base;
    }

    /** A client that also sends this header, which may be {@code Host}; null removes it. */
    public Http header(String name, String value) {
        Map<String, String> changed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        changed.putAll(headers);
        changed.compute(name, (key, old) -> value);
        return new Http(base, changed, timeout);
    }

    /** A client with another API key, or none for null. */
    public Http key(String apiKey) {
        return header("Authorization", apiKey == null ? null : "Bearer " + apiKey);
    }

    public Http timeout(Duration limit) {
        return new Http(base, headers, limit);
    }

    public Response get(String path) {
        return send("GET", path, null);
    }

    public Response head(String path) {
        return send("HEAD", path, null);
    }

    public Response post(String path, Object body) {
        return send("POST", path, body);
    }

    public Response postForm(String path, Map<String, String> form) {
        String body = form.entrySet().stream()
                .map(field -> encode(field.getKey()) + "=" + encode(field.getValue()))
                .collect(Collectors.joining("&"));
        return header("Content-Type", "application/x-www-form-urlencoded").post(path, body);
    }

    public Response put(String path, Object body) {
        return send("PUT", path, body);
    }

    public Response patch(String path, Object body) {
        return send("PATCH", path, body);
    }

    public Response delete(String path) {
        return send("DELETE", path, null);
    }

    /** Creates a link to the URL, with further fields as names and values in turn, and returns its code. */
    public String shorten(String url, Object... namesAndValues) {
        Map<String, Object> link = fields(namesAndValues);
        link.put("url", url);
        return post("/api/v1/links", link).expect(201).json().path("code").asString();
    }

    /** The link with this code in the default domain, which must exist. */
    public JsonNode link(String code) {
        return get("/api/v1/links/" + encode(code)).expect(200).json();
    }

    public Response send(String method, String path, Object body) {
        URI address = URI.create(URI.create(base + path).toASCIIString());
        HttpRequest.Builder request = HttpRequest.newBuilder(address).timeout(timeout);
        if (body != null) {
            request.setHeader("Content-Type", "application/json");
        }
        headers.forEach(request::setHeader);
        try {
            return new Response(
                    CLIENT.send(request.method(method, publisher(body)).build(), BodyHandlers.ofByteArray()));
        } catch (IOException e) {
            throw new UncheckedIOException(method + " " + address + " failed", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private static BodyPublisher publisher(Object body) {
        if (body == null) {
            return BodyPublishers.noBody();
        }
        if (body instanceof BodyPublisher publisher) {
            return publisher;
        }
        if (body instanceof String text) {
            return BodyPublishers.ofString(text);
        }
        return BodyPublishers.ofByteArray(body instanceof byte[] bytes ? bytes : JSON.writeValueAsBytes(body));
    }
}
