package io.linkshard.create.link.input;

import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.code.AlphabetChoice;
import io.linkshard.create.link.code.CodeSettings;
import io.linkshard.create.link.code.Strategy;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.util.List;
import org.hibernate.validator.constraints.CodePointLength;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;

/** A request for a new link. The API, the console and imports all make one. */
public record LinkInput(
        @Schema(description = "The destination", example = "https://example.com/spring") @NotNull
        String url,

        @CodePointLength(max = LinkOptions.MAX_TITLE) @Nullable
        String title,

        @Size(max = LinkOptions.MAX_TAGS) @Nullable List<String> tags,

        @Schema(description = "Your own name for the link, such as a recipient")
        @CodePointLength(max = LinkOptions.MAX_EXTERNAL_ID)
        @Nullable
        String externalId,

        @Nullable Boolean enabled,
        @Nullable Instant startsAt,
        @Nullable Instant expiresAt,

        @Schema(description = "Where the link leads once it is expired or used up") @Nullable
        String fallbackUrl,

        @Schema(description = "301, 302, 307 or 308")
        @Range(min = 301, max = 308, message = "link.redirect-status")
        @Nullable
        Integer redirectStatus,

        @Schema(description = "Whether the visitor's query is added to the destination") @Nullable
        Boolean forwardQuery,

        @Range(min = 1, max = Integer.MAX_VALUE) @Nullable Long maxClicks,
        @Nullable String password,

        @Schema(description = "Whether visitors must press a button first") @Nullable
        Boolean confirm,

        @Size(max = LinkOptions.MAX_RULES) @Nullable List<@Valid RuleInput> rules,
        @Size(max = LinkOptions.MAX_VARIANTS) @Nullable List<@Valid VariantInput> variants,

        @Schema(description = "Whether what follows the code in the visitor's path is added to the destination's")
        @Nullable
        Boolean forwardPath,

        @Schema(description = "What chat and social apps show for the link") @Valid @Nullable
        PreviewInput preview,

        @Schema(description = "A query parameter that the redirect adds to the destination, with the click's id")
        @Nullable
        String clickIdParameter,

        @Schema(description = "A code of your own, in place of a generated one") @Nullable
        String code,

        @Nullable String domain,

        @Schema(description = "A group's name; a new one is made") @Nullable
        String group,

        @Nullable Strategy strategy,

        @Schema(description = "Of a generated code. A readable one has no look-alike characters.") @Nullable
        AlphabetChoice alphabet,

        @Schema(description = "Of a generated code, 4 to 20")
        @Range(min = CodeSettings.MIN_LENGTH, max = CodeSettings.MAX_LENGTH)
        @Nullable
        Integer length,

        @Schema(description = "False for a new link even where an equal one exists") @Nullable
        Boolean reuse) {

    /** The fields that can be changed later. A new link is the defaults with this patch applied. */
    LinkPatch asPatch() {
        return new LinkPatch(
                url,
                title,
                tags,
                externalId,
                enabled,
                startsAt,
                expiresAt,
                fallbackUrl,
                redirectStatus,
                forwardQuery,
                maxClicks,
                password,
                confirm,
                rules,
                variants,
                forwardPath,
                preview,
                clickIdParameter,
                group);
    }
}
