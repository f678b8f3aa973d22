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

/** A stack's generated secrets, made at its first start and kept in {@code secrets.json} for its owner alone. */
public record Secrets(
        String mysqlPassword, String redisPassword, String internalSecret, String adminApiKey, String adminPassword) {
    private static final String ALPHABET = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    private static final SecureRandom RANDOM = new SecureRandom();

    public static Secrets generate() {
        return new Secrets(random(32), random(32), random(48), "ls_" + random(40), random(20));
    }

    /** The secrets of a data directory, generated if it has none. */
    public static Secrets of(Path dataDirectory) throws IOException {
        Path file = dataDirectory.resolve("secrets.json");
        JsonMapper json = JsonMapper.builder()
                .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                .build();
        if (!Files.exists(file)) {
            StackDirectory.writePrivately(
                    file, json.writerWithDefaultPrettyPrinter().writeValueAsString(generate()));
        }
        try {
            return Objects.requireNonNull(json.readValue(file, Secrets.class));
        } catch (JacksonException e) {
            throw new StartException(file + " is damaged. Delete it to get new secrets; the links are kept.", e);
        }
    }

    private static String random(int length) {
        StringBuilder text = new StringBuilder();
        RANDOM.ints(length, 0, ALPHABET.length()).forEach(index -> text.append(ALPHABET.charAt(index)));
        return text.toString();
    }
}
