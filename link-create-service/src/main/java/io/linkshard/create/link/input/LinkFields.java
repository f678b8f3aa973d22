package io.linkshard.create.link.input;

import io.linkshard.create.link.code.Strategy;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The bodies that {@link LinkRequests} reads, for the OpenAPI description. */
public final class LinkFields {
    private LinkFields() {}

    public record LinkInput(
            @Schema(description = "The destination", example = "https://example.com/spring")
            String url,

            @Schema(description = "A code of your own, in place of a generated one") @Nullable
            String code,

            @Nullable String domain,
            @Nullable String title,

            @Schema(description = "A group's name; a new one is made") @Nullable
            String group,

            @Nullable List<String> tags,
            @Nullable Strategy strategy,

            @Schema(description = "Of a generated code, 4 to 20") @Nullable
            Integer length,

            @Schema(description = "False for a new link even where an equal one exists") @Nullable
            Boolean reuse,

            @Nullable Boolean enabled,
            @Nullable Instant startsAt,
            @Nullable Instant expiresAt,

            @Schema(description = "Where the link leads once it is expired or used up") @Nullable
            String fallbackUrl,

            @Schema(description = "301, 302, 307 or 308") @Nullable
            Integer redirectStatus,

            @Schema(description = "Whether the visitor's query is added to the destination") @Nullable
            Boolean forwardQuery,

            @Nullable Long maxClicks,
            @Nullable String password,

            @Schema(description = "Whether visitors must press a button first") @Nullable
            Boolean confirm,

            @Nullable List<RuleInput> rules,
            @Nullable List<VariantInput> variants,

            @Schema(description = "Your own name for the link, such as a recipient") @Nullable
            String externalId) {}

    public record LinkPatch(
            @Nullable String url,
            @Schema(example = "Spring sale") @Nullable String title,
            @Nullable String group,
            @Nullable List<String> tags,
            @Nullable Boolean enabled,
            @Nullable Instant startsAt,
            @Nullable Instant expiresAt,
            @Nullable String fallbackUrl,
            @Nullable Integer redirectStatus,
            @Nullable Boolean forwardQuery,
            @Nullable Long maxClicks,
            @Nullable String password,
            @Nullable Boolean confirm,
            @Nullable List<RuleInput> rules,
            @Nullable List<VariantInput> variants,
            @Nullable String externalId) {}

    public record RuleInput(
            @Schema(description = "At least one condition", example = "{\"os\": [\"ios\"]}")
            RuleConditions when,

            @Schema(example = "https://example.com/ios") String url) {}

    public record RuleConditions(
            @Nullable List<String> device,
            @Nullable List<String> os,
            @Nullable List<String> country,
            @Nullable List<String> language,
            @Nullable Map<String, String> query,
            @Nullable Instant from,
            @Nullable Instant until) {}

    public record VariantInput(
            @Schema(example = "https://example.com/b") String url,
            @Schema(description = "1 by default") @Nullable Integer weight) {}
}
