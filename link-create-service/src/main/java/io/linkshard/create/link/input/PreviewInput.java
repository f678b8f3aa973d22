package io.linkshard.create.link.input;

import io.swagger.v3.oas.annotations.media.Schema;
import org.hibernate.validator.constraints.CodePointLength;
import org.jspecify.annotations.Nullable;

/** A link's card in a request. In an edit, a part that is absent stays as it is. */
public record PreviewInput(
        @CodePointLength(max = 200) @Nullable String title,
        @CodePointLength(max = 500) @Nullable String description,

        @Schema(description = "An http or https address, which the apps fetch themselves") @Nullable
        String imageUrl) {}
