package io.linkshard.create.link.group;

import org.jspecify.annotations.Nullable;

/** A group as its workspace sees it. Where a default is null, the installation's applies. */
public record GroupView(
        long id,
        String name,
        @Nullable String domain,
        @Nullable String strategy,
        @Nullable Integer length,
        @Nullable String alphabet) {}
