package io.linkshard.create.erasure;

import io.linkshard.create.link.LinkOptions;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;
import org.hibernate.validator.constraints.CodePointLength;

/** A request to erase a person. */
public record NewErasure(
        @Schema(description = "Exactly as the person's links have it", example = "+4915112345678")
        @NotNull
        @CodePointLength(max = LinkOptions.MAX_EXTERNAL_ID)
        String externalId) {}
