package io.linkshard.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.http.HttpResponse;
import tools.jackson.databind.JsonNode;

/** An HTTP answer, read to its end. */
public final class Response {
    private final HttpResponse<byte[]> raw;

    Response(HttpResponse<byte[]> raw) {
        this.raw = raw;
    }

    public int status() {
        return raw.statusCode();
    }

    /** The header's first value, or null. */
    public String header(String name) {
        return raw.headers().firstValue(name).orElse(null);
    }

    public String location() {
        return header("Location");
    }

    public byte[] bytes() {
        return raw.body();
    }

    public String text() {
        return new String(raw.body(), UTF_8);
    }

    public JsonNode json() {
        return Http.JSON.readTree(raw.body());
    }

    /** Fails, showing the body, unless the status is this one. */
    public Response expect(int status) {
        if (status() != status) {
            throw new AssertionError("Expected " + status + ", but " + this);
        }
        return this;
    }

    public HttpResponse<byte[]> raw() {
        return raw;
    }

    @Override
    public String toString() {
        String text = text();
        return raw.request().method() + " " + raw.uri() + " answered " + status() + " "
                + text.substring(0, Math.min(text.length(), 2_000));
    }
}
