package io.linkshard.create.link.code;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** @param length of {@code hash} and {@code pool} codes */
@ConfigurationProperties("link.codes")
public record CodeSettings(
        @DefaultValue("hash") Strategy strategy,
        @DefaultValue("6") int length,
        @DefaultValue("12") int randomLength,
        @DefaultValue("base62") Alphabet alphabet,
        @DefaultValue("murmur3") Hash hash) {
    public static final int MIN_LENGTH = 4;
    public static final int MAX_LENGTH = 20;

    public enum Hash {
        MURMUR3,
        MD5
    }

    public CodeSettings {
        if (Math.min(length, randomLength) < MIN_LENGTH || Math.max(length, randomLength) > MAX_LENGTH) {
            throw new IllegalArgumentException("link.codes.length and link.codes.random-length must be from 4 to 20");
        }
    }

    public int lengthFor(Strategy chosen) {
        return chosen == Strategy.RANDOM ? randomLength : length;
    }
}
