package io.linkshard.create.shortdomain;

import io.linkshard.create.platform.openapi.About;
import jakarta.validation.constraints.NotNull;
import org.jspecify.annotations.Nullable;

/** A request to register a short domain. */
public record NewDomain(
        @About(value = "With its port, if that is not 80 or 443", example = "go.example.org") @NotNull
        String host,

        @About("Of its short URLs; https by default") @Nullable
        Scheme scheme,

        @About("Where its / leads") @Nullable String rootUrl,
        @About("Where its unknown codes lead") @Nullable String notFoundUrl) {}
