package io.linkshard.create.account.audit;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.hibernate.validator.constraints.CodePointLength;
import org.jspecify.annotations.Nullable;

/** Which entries of the audit log are meant. A null field asks nothing. */
public record AuditFilter(
        @Schema(description = "An action such as key.created, or its first word for all of a kind")
        @CodePointLength(max = 64)
        @Nullable
        String action,

        @Schema(description = "A user's name") @CodePointLength(max = 64) @Nullable
        String actor,

        @CodePointLength(max = 2000) @Nullable String target,

        @Schema(description = "At this time or later") @Nullable
        Instant from,

        @Schema(description = "Before this time") @Nullable Instant to) {}
