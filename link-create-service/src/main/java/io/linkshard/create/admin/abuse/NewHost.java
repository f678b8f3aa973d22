package io.linkshard.create.admin.abuse;

import io.linkshard.create.platform.openapi.About;
import jakarta.validation.constraints.NotNull;
import org.hibernate.validator.constraints.CodePointLength;
import org.jspecify.annotations.Nullable;

/** A request to put a host on a list. */
public record NewHost(
        @About(value = "A host, which covers its subdomains, or a URL on it", example = "listed.example") @NotNull
        String host,

        @CodePointLength(max = Bans.MAX_REASON) @Nullable String reason) {}
