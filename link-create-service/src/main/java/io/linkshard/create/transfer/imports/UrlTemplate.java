package io.linkshard.create.transfer.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.transfer.spreadsheet.CellValues;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;

/**
 * A destination in which {@code {Heading}} stands for the row's cell in that column.
 *
 * @param columns by the text between the brackets
 */
record UrlTemplate(String url, SortedMap<String, Integer> columns) {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}]+)}");
    private static final int HEADINGS_NAMED = 30;

    /**
     * Null for a URL with no placeholder.
     *
     * @param headings for a file with no header, the columns' letters
     */
    static @Nullable UrlTemplate of(String url, List<String> headings) {
        SortedMap<String, Integer> columns = new TreeMap<>();
        PLACEHOLDER.matcher(url).results().forEach(found -> {
            int[] matching = IntStream.range(0, headings.size())
                    .filter(column -> CellValues.trim(headings.get(column))
                            .equalsIgnoreCase(found.group(1).strip()))
                    .toArray();
            if (matching.length != 1) {
                String known = headings.stream()
                        .limit(HEADINGS_NAMED)
                        .map(CellValues::quote)
                        .collect(Collectors.joining(", "));
                throw ApiException.invalid(
                        "url", Message.of("imports.unknown-placeholder", Text.abbreviate(found.group(), 100), known));
            }
            columns.put(found.group(1), matching[0]);
        });
        return columns.isEmpty() ? null : new UrlTemplate(url, columns);
    }

    /** A URL that is valid if the finished ones can be. */
    static String example(String url) {
        return PLACEHOLDER.matcher(url).replaceAll("x");
    }

    /** @throws InvalidValueException if one of the cells is empty, since that recipient's link would be wrong */
    String fill(SheetRow row) {
        return PLACEHOLDER.matcher(url).replaceAll(found -> {
            String cell = row.text(requireNonNull(columns.get(found.group(1))));
            if (cell.isEmpty()) {
                throw new InvalidValueException(Message.of("imports.empty-placeholder", found.group()));
            }
            if (cell.indexOf(0xFFFD) >= 0) {
                throw new InvalidValueException(Message.of("imports.damaged-character"));
            }
            return UriUtils.encode(cell, UTF_8);
        });
    }
}
