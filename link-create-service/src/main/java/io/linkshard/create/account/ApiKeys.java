package io.linkshard.create.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.storage.Digests;
import io.linkshard.create.storage.Recent;
import io.linkshard.create.storage.Servers;
import io.linkshard.create.web.Client;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Checks API keys. A key is long and random, so a fast hash is enough to keep it out of the database. */
@Component
final class ApiKeys {
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Recent<String, Key> byHash;

    record Key(long id, long workspaceId, long userId, Role keyRole, boolean isAdmin) {}

    ApiKeys(AccountMapper mapper, Servers servers) {
        byHash = new Recent<>(servers, Duration.ofSeconds(2), hash -> Optional.ofNullable(mapper.keyByHash(hash)));
    }

    Optional<Caller> authenticate(String key, Client client) {
        return byHash.get(hash(key))
                .map(k -> new Caller(k.userId(), k.workspaceId(), k.keyRole(), k.isAdmin(), k.id(), client));
    }

    static String generate() {
        byte[] bytes = new byte[24];
        RANDOM.nextBytes(bytes);
        return "lsk_" + HexFormat.of().formatHex(bytes);
    }

    static String hash(String key) {
        return HexFormat.of().formatHex(Digests.sha256(key.getBytes(UTF_8)));
    }
}
