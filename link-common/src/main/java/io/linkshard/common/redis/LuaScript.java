package io.linkshard.common.redis;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.lettuce.core.codec.Base16;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** A Lua script, and the SHA-1 by which Redis knows it. */
public record LuaScript(String source, String digest) {

    /** The named resources beside {@code owner}, one after the other. */
    public static LuaScript load(Class<?> owner, String... resources) {
        StringBuilder source = new StringBuilder();
        for (String resource : resources) {
            try (InputStream in = requireNonNull(owner.getResourceAsStream(resource), resource)) {
                source.append(new String(in.readAllBytes(), UTF_8));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return new LuaScript(source.toString(), Base16.digest(source.toString().getBytes(UTF_8)));
    }

    public static byte[] arg(long number) {
        return Long.toString(number).getBytes(US_ASCII);
    }
}
