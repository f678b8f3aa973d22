package io.linkshard.create.analytics.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.v3.oas.annotations.media.Schema;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;

/** The query parameters that narrow a report to a part of the workspace. */
public record ScopeParameters(
        @Schema(description = "The link's group at the time of the visit") @Nullable
        String group,

        @Schema(description = "One of the link's tags at the time of the visit") @Nullable
        String tag,

        @Schema(description = "The id of the import that made the links")
        @JsonProperty("import")
        @Range(min = 0, message = "search.not-an-import")
        @Nullable
        Long importId,

        @Schema(description = "Only the links on this short domain") @Nullable
        String domain) {

    ReportScope toScope() {
        return new ReportScope(group, tag, importId, domain);
    }
}
