package io.linkshard.create.account.apikey;

import io.linkshard.create.account.Role;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What is chosen for a new key, once it has been checked.
 *
 * @param rateLimit null for the installation's default
 * @param passwordVersion for a key that ends when its user's password changes
 */
public record KeyOptions(
        String name,
        Role role,
        @Nullable Integer rateLimit,
        @Nullable Instant expiresAt,
        @Nullable Long passwordVersion,
        @Nullable KeyScope scope) {

    public KeyOptions(
            String name,
            Role role,
            @Nullable Integer rateLimit,
            @Nullable Instant expiresAt,
            @Nullable Long passwordVersion) {
        this(name, role, rateLimit, expiresAt, passwordVersion, null);
    }
}
