package io.linkshard.create.shortdomain;

import io.linkshard.create.platform.openapi.About;
import org.jspecify.annotations.Nullable;

/** A merge patch of a short domain. */
public record DomainPatch(
        @Nullable Scheme scheme,
        @Nullable String rootUrl,
        @Nullable String notFoundUrl,

        @About("A retired domain's links work, but it takes no new ones") @Nullable
        Boolean retired) {}
