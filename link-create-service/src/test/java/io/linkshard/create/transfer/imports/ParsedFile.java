package io.linkshard.create.transfer.imports;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.util.unit.DataSize;

/** A file as an import reads it, up to the point where links would be made. */
record ParsedFile(List<RowLink> links, Map<Integer, String> errors, ImportPlan plan, List<SheetRow> rows) {
    static final ImportSettings SETTINGS = new ImportSettings(20_000, DataSize.ofMegabytes(8), Duration.ofDays(1), 1);

    static final Instant NOW = Instant.parse("2026-06-15T12:00:00Z");

    static ParsedFile of(String text, String... options) {
        return of(text.getBytes(UTF_8), options);
    }

    /** @param options each as {@code name=value} */
    static ParsedFile of(byte[] content, String... options) {

        try (Upload upload = new Upload()) {
            Files.write(upload.file, content);
            try (FileAnalyzer analyzer = FileAnalyzer.of(upload.file, options(options), SETTINGS)) {
                List<SheetRow> rows = new ArrayList<>();
                analyzer.read(rows::add);
                analyzer.requireNoQuestions();
                ImportPlan plan = ImportPlan.fromJson(analyzer.plan()
                        .withNotes(analyzer.notesOnExpiredLinks(analyzer.plan(), NOW))
                        .toJson());
                ParsedFile reading = new ParsedFile(new ArrayList<>(), new TreeMap<>(), plan, rows);
                RowReader reader = new RowReader(plan);
                for (SheetRow row : Compression.list(Compression.of(rows), SheetRow[].class)) {
                    try {
                        reading.links.addAll(reader.read(row));
                    } catch (ApiException e) {
                        reading.errors.put(row.number(), e.getMessage());
                    }
                }
                return reading;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** @param options each as {@code name=value} */
    static ImportOptions options(String... options) {
        return ImportOptions.of(Stream.of(options)
                .map(option -> option.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
    }

    /** A field of each link, as text. */
    List<String> all(String field) {
        return links.stream().map(link -> link.body().path(field).asString("")).toList();
    }
}
