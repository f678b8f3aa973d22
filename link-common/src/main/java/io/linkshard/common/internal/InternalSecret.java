package io.linkshard.common.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The secret that redirect nodes show to the create service.
 *
 * @param otherSecret accepted too, so that the secret can be rotated without a pause
 */
@ConfigurationProperties("link.internal")
public record InternalSecret(
        @DefaultValue("") String secret, @DefaultValue("") String otherSecret) {
    private static final int MIN_LENGTH = 32;

    public InternalSecret {
        if (secret.length() < MIN_LENGTH) {
            throw new IllegalArgumentException(
                    "link.internal.secret (LINK_INTERNAL_SECRET) must be set, to 32 characters or more");
        }
        if (!otherSecret.isEmpty() && otherSecret.length() < MIN_LENGTH) {
            throw new IllegalArgumentException(
                    "link.internal.other-secret (LINK_INTERNAL_OTHER_SECRET) must have 32 characters or more");
        }
    }

    public boolean accepts(@Nullable String given) {
        return given != null && (same(secret, given) || (!otherSecret.isEmpty() && same(otherSecret, given)));
    }

    private static boolean same(String expected, String given) {
        return MessageDigest.isEqual(expected.getBytes(UTF_8), given.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "InternalSecret";
    }
}
