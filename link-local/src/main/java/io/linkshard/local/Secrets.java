package io.linkshard.local;

import io.linkshard.local.process.StackDirectory;
import io.linkshard.local.process.StartException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Objects;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A stack's generated secrets, made at its first start and kept in {@code secrets.json} for its owner alone. */
public record Secrets(
        String mysqlPassword, String redisPassword, String internalSecret, String adminApiKey, String adminPassword) {
    private static final String ALPHABET = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    private static final String FILE = "secrets.json";
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .build();
    private static final SecureRandom RANDOM = new SecureRandom();

    public static Secrets generate() {
        return new Secrets(random(32), random(32), random(48), "ls_" + random(40), random(20));
    }

    /**
     * The secrets of a data directory, generated if it has none. If the user chose the administrator's password, which
     * counts only at the first start, none is kept.
     */
    static Secrets of(Path dataDirectory, boolean passwordChosen) throws IOException {
        Path file = dataDirectory.resolve(FILE);
        if (!Files.exists(file)) {
            ObjectNode secrets = JSON.valueToTree(generate());
            if (passwordChosen) {
                secrets.put("adminPassword", "");
            }
            StackDirectory.writePrivately(file, secrets.toPrettyString() + "\n");
        }
        return read(dataDirectory);
    }

    static Secrets read(Path dataDirectory) {
        Path file = dataDirectory.resolve(FILE);
        try {
            return Objects.requireNonNull(JSON.readValue(file, Secrets.class));
        } catch (JacksonException e) {
            throw new StartException("Cannot read " + file + ". If it is damaged, delete it: the links are kept.", e);
        }
    }

    private static String random(int length) {
        StringBuilder text = new StringBuilder();
        RANDOM.ints(length, 0, ALPHABET.length()).forEach(index -> text.append(ALPHABET.charAt(index)));
        return text.toString();
    }
}
