package io.linkshard.create.transfer.imports;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.transfer.spreadsheet.FileQuestion;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was found in a file. While a question about its encoding, delimiter or sheet is open, little else is known.
 *
 * @param format {@code csv} for any delimited text, {@code xlsx}, {@code json}, {@code sql} or {@code redirects}
 * @param headerRow 0 if there is none
 * @param sample the first rows below the header, each as wide as {@code columns}
 * @param questions an import is refused while there is any
 * @param destinations of those of the first rows that can be read
 */
@Schema(name = "ImportsInspection")
public record ImportPreview(
        @Nullable String name,
        String format,
        @Nullable String encoding,
        @Nullable String delimiter,
        List<String> sheets,
        @Nullable String sheet,
        int headerRow,
        long rows,
        List<Column> columns,
        List<List<String>> sample,
        List<FileQuestion> questions,
        List<Message> notes,
        List<String> destinations) {

    /** @param field an {@link ImportField#key}; null for a column that is only copied to the result */
    public record Column(
            String letter, String name, @Nullable String field) {}

    static ImportPreview stoppedBy(@Nullable String name, FileQuestion question) {
        boolean workbook = question.option().equals("sheet");
        return new ImportPreview(
                name,
                workbook ? "xlsx" : "csv",
                null,
                null,
                workbook ? question.choices() : List.of(),
                null,
                0,
                0,
                List.of(),
                List.of(),
                List.of(question),
                List.of(),
                List.of());
    }
}
