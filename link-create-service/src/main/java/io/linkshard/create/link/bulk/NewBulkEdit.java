package io.linkshard.create.link.bulk;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.linkshard.create.link.input.LinkPatch;
import io.linkshard.create.link.search.FilterInput;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A request for a bulk edit. Its filter and its patch are bound by themselves, as those of a list and an edit are. */
public record NewBulkEdit(
        @Schema(
                description = "Empty for every link",
                example = "{\"tag\": \"spring\"}",
                implementation = FilterInput.class)
        @NotNull(message = "bulk.filter-required")
        JsonNode filter,

        @Schema(
                description = "Required unless delete is true",
                example = "{\"enabled\": false}",
                implementation = NewBulkEdit.BulkPatch.class)
        @Nullable
        JsonNode patch,

        @Nullable Boolean delete) {
    /** For the OpenAPI description. */
    record BulkPatch(
            @JsonUnwrapped @Nullable LinkPatch fields,
            @JsonUnwrapped @Nullable TagChanges tags) {}
}
