package io.linkshard.common.entry;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/** What chat and social apps show for a link, in its owner's words. At least one part is set. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Preview(
        @Nullable String title,
        @Nullable String description,
        @Nullable String imageUrl) {}
