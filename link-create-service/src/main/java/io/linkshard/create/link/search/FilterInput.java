package io.linkshard.create.link.search;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.LinkStatus;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.hibernate.validator.constraints.CodePointLength;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;

/** The filters of a list, an export or a bulk edit, as a request names them. */
@Schema(name = "FilterFields")
public record FilterInput(
        @Schema(description = "Words that must all occur in the code, URL, title, external id or tags") @Nullable
        String q,

        @Schema(description = "The exact destination") @Nullable
        String url,

        @Nullable String group,
        @Nullable String tag,

        @Schema(description = "deleted lists the trash") @Nullable
        LinkStatus status,

        @Schema(description = "The id of the import that made the links")
        @JsonProperty("import")
        @Range(min = 0, message = "search.not-an-import")
        @Nullable
        Long importId,

        @Schema(description = "Whether a person has clicked the link") @Nullable
        Boolean clicked,

        @Nullable String domain,

        @CodePointLength(max = LinkOptions.MAX_EXTERNAL_ID) @Nullable
        String externalId,

        @Schema(description = "The fewest clicks by people") @Range(min = 0, max = Integer.MAX_VALUE) @Nullable
        Integer minClicks,

        @Schema(description = "Made at this time or later") @Nullable
        Instant createdFrom,

        @Schema(description = "Made before this time") @Nullable
        Instant createdTo,

        @Schema(description = "The destination's utm_source") @CodePointLength(max = 500) @Nullable
        String utmSource,

        @Schema(description = "The destination's utm_medium") @CodePointLength(max = 500) @Nullable
        String utmMedium,

        @Schema(description = "The destination's utm_campaign") @CodePointLength(max = 500) @Nullable
        String utmCampaign,

        @Schema(description = "What the link has none of") @Nullable
        Breakdown without,

        @Schema(description = "Whether the link has a conversion") @Nullable
        Boolean converted) {}
