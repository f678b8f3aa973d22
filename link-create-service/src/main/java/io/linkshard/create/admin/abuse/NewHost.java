package io.linkshard.create.admin.abuse;

import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;
import org.hibernate.validator.constraints.CodePointLength;
import org.jspecify.annotations.Nullable;

/** A request to put a host on a list. */
public record NewHost(
        @Schema(description = "A host, which covers its subdomains, or a URL on it", example = "listed.example")
        @NotNull
        String host,

        @CodePointLength(max = Bans.MAX_REASON) @Nullable String reason) {}
