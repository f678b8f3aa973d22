package io.linkshard.create.link.input;

import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.hibernate.validator.constraints.CodePointLength;
import org.jspecify.annotations.Nullable;

/** A request for a {@link io.linkshard.common.entry.Rule}. */
public record RuleInput(
        @Schema(description = "At least one condition", example = "{\"os\": [\"ios\"]}") @NotNull @Valid
        RuleConditions when,

        @Schema(example = "https://example.com/ios") @NotNull
        String url) {

    public record RuleConditions(
            @Size(max = MAX_VALUES) @Nullable List<String> device,
            @Size(max = MAX_VALUES) @Nullable List<String> os,
            @Size(max = MAX_VALUES) @Nullable List<String> country,
            @Size(max = MAX_VALUES) @Nullable List<String> language,

            @Size(max = MAX_PARAMETERS, message = "link.too-many-parameters") @Nullable
            Map<String, @CodePointLength(max = MAX_PARAMETER_LENGTH) String> query,

            @Nullable Instant from,
            @Nullable Instant until) {
        static final int MAX_VALUES = 250;
        static final int MAX_PARAMETERS = 10;
        static final int MAX_PARAMETER_LENGTH = 255;
    }
}
