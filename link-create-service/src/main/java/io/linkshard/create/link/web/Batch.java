package io.linkshard.create.link.web;

import io.linkshard.create.link.input.LinkInput;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;
import tools.jackson.databind.JsonNode;

/** @param links each is bound to a {@link LinkInput} by itself, so that it fails alone */
record Batch(
        @Schema(implementation = LinkInput[].class, example = "[{\"url\": \"https://example.com/spring\"}]") @NotNull
        JsonNode links) {}
