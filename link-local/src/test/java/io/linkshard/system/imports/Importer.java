package io.linkshard.system.imports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.Http;
import io.linkshard.system.Response;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import tools.jackson.databind.JsonNode;

/** The import routes as one workspace uses them. Files go as curl sends them: labelled as a form. */
public record Importer(Http api) {

    public Response send(Object file, String query) {
        return api.header("Content-Type", "application/x-www-form-urlencoded").post("/api/v1/imports?" + query, file);
    }

    public long start(Object file, String query) {
        return send(file, query).expect(202).json().path("id").asLong();
    }

    public JsonNode status(long id) {
        return api.get("/api/v1/imports/" + id).expect(200).json();
    }

    /** Imports the file to its end. */
    public JsonNode run(Object file, String query) {
        JsonNode status = ended(start(file, query));
        assertThat(status.path("state").asString()).as("%s", status).isEqualTo("done");
        return status;
    }

    public JsonNode ended(long id) {
        return await().atMost(Duration.ofMinutes(2))
                .until(
                        () -> status(id),
                        status -> !status.path("state").asString().equals("running"));
    }

    public Response result(JsonNode status) {
        return api.get("/api/v1/imports/" + status.path("id").asLong() + "/result")
                .expect(200);
    }

    public List<Map<String, String>> export(String query) {
        return rows(api.get("/api/v1/exports/links?" + query).expect(200));
    }

    /** Created, existing and failed. */
    public static List<Integer> counts(JsonNode status) {
        return Stream.of("created", "existing", "failed")
                .map(name -> status.path(name).asInt())
                .toList();
    }

    public static List<Map<String, String>> rows(Response csv) {
        assertThat(csv.bytes()).startsWith(0xEF, 0xBB, 0xBF);
        try {
            return CSVFormat.RFC4180
                    .builder()
                    .setHeader()
                    .get()
                    .parse(new StringReader(csv.text().substring(1)))
                    .stream()
                    .map(CSVRecord::toMap)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String codeOf(Map<String, String> row) {
        return row.get("shortUrl").replaceFirst(".*/", "");
    }

    /** People, all of whom are sent to one URL. */
    public static String recipients(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "Person " + i + ",r" + i + ",https://example.com/draw\n")
                .collect(Collectors.joining("", "Name,Recipient,URL\n", ""));
    }
}
