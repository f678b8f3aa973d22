package io.linkshard.create.transfer.imports;

import io.linkshard.create.link.code.AlphabetChoice;
import io.linkshard.create.link.code.Strategy;
import io.linkshard.create.transfer.spreadsheet.DateParser;
import io.linkshard.create.transfer.spreadsheet.Delimiter;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An import's options as a request gives them. {@link ImportOptions} checks them. */
record ImportQuery(
        @Schema(description = "Check every row and make nothing") @Nullable
        Boolean dryRun,

        @Schema(description = "Give every row a random code of its own") @Nullable
        Boolean personal,

        @Schema(description = "The file's name, for the list of imports") @Nullable
        String name,

        @Schema(description = "The destination of rows that have none. {Heading} takes that column's cell.") @Nullable
        String url,

        @Nullable String domain,
        @Nullable String group,

        @Schema(description = "Added to every link; separated by commas") @Nullable
        String tags,

        @Nullable Strategy strategy,
        @Nullable AlphabetChoice alphabet,
        @Nullable Integer length,
        @Nullable Instant startsAt,
        @Nullable Instant expiresAt,
        @Nullable Long maxClicks,
        @Nullable String fallbackUrl,
        @Nullable Boolean forwardQuery,
        @Nullable Boolean forwardPath,
        @Nullable Boolean confirm,
        @Nullable String clickIdParameter,

        @Schema(description = "The id of an earlier import, whose options this one keeps and whose campaign it joins")
        @Nullable
        Long continues,

        @Schema(description = "Leave out the single clicks of a YOURLS dump") @Nullable
        Boolean skipClicks,

        @Schema(description = "The code or short URL of the link whose visits the file holds") @Nullable
        String visitsOf,

        @Schema(description = "The time zone of dates that name none; UTC by default") @Nullable
        String tz,

        @Schema(description = "Whether 03/04/2025 has the day or the month first")
        DateParser.@Nullable Order dateOrder,

        @Nullable String encoding,
        @Nullable Delimiter delimiter,

        @Schema(description = "The name of a workbook's sheet, or of a dump's table of links") @Nullable
        String sheet,

        @Schema(description = "0 for a file with no header") @Nullable
        Integer headerRow,

        @Schema(description = "A letter, a heading or 'none'. Every field of a link has such a parameter.") @Nullable
        String urlColumn,

        @Nullable String codeColumn,
        @Nullable String titleColumn,
        @Nullable String externalIdColumn) {}
