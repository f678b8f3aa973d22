package io.linkshard.create.link.search;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The filters, for the OpenAPI description. {@link LinkFilters} reads them. */
@Schema(name = "FilterFields")
public record FilterInput(
        @Schema(description = "Words that must all occur in the code, URL, title, external id or tags") @Nullable
        String q,

        @Schema(description = "The exact destination") @Nullable
        String url,

        @Nullable String group,
        @Nullable String tag,

        @Schema(
                description =
                        "active, scheduled, expired, used_up, disabled, banned, damaged, or deleted for the trash")
        @Nullable
        String status,

        @Schema(description = "The id of the import that made the links") @JsonProperty("import") @Nullable
        Long importId,

        @Schema(description = "Whether a person has clicked the link") @Nullable
        Boolean clicked,

        @Nullable String domain,
        @Nullable String externalId) {}
