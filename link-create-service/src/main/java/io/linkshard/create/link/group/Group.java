package io.linkshard.create.link.group;

import io.linkshard.create.link.code.AlphabetChoice;
import io.linkshard.create.link.code.Strategy;
import org.jspecify.annotations.Nullable;

/** @param name null once the group is deleted */
public record Group(
        long id,
        long workspaceId,
        @Nullable String name,
        @Nullable Integer domainId,
        @Nullable Strategy strategy,
        @Nullable Integer codeLength,
        @Nullable AlphabetChoice alphabet) {
    public static final String DEFAULT = "default";
    public static final int MAX_NAME = 100;
}
