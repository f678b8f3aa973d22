package io.linkshard.create.link.qr;

import io.swagger.v3.oas.annotations.media.Schema;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.stream.Stream;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;

/** How a request wants its QR codes. */
public record QrParameters(
        @Schema(description = "png or svg") @Nullable String format,

        @Schema(description = "In pixels, 64 to 4096; 512 by default") @Nullable
        Integer size,

        @Schema(description = "Of the modules, as six hex digits") @Nullable
        String color,

        @Schema(description = "Six hex digits") @Nullable String background,

        @Schema(description = "The border in modules; 4 by default") @Range(min = 0, max = 20) @Nullable
        Integer margin,

        @Schema(description = "L, M, Q or H; M by default, and H with a logo") @Nullable
        String errorCorrection,

        @Schema(description = "Whether the workspace's logo is in the middle") @Nullable
        Boolean logo,

        @Schema(description = "Whether reports tell scans of this picture from clicks") @Nullable
        Boolean track) {

    public static final List<String> NAMES = Stream.of(QrParameters.class.getRecordComponents())
            .map(RecordComponent::getName)
            .toList();
}
