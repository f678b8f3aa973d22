package io.linkshard.system.release;

import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A request that was put to a release, and is put to today's code in the same way.
 *
 * @param visit whether it goes to a redirect node
 * @param texts what to look for in an HTML answer, whose markup is free to change
 */
record Request(
        boolean visit, String method, String path, Map<String, String> headers, String body, List<String> texts) {

    /** The fixture's links that are still to start or expire do so after this. */
    private static final Instant FAR_FUTURE = Instant.parse("2189-01-01T00:00:00Z");

    private static final Pattern TIME =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?(Z|[+-]\\d\\d:\\d\\d)");

    /** These depend on the day on which the test runs. */
    private static final List<String> UNSTABLE_FIELDS = List.of("lastUsedAt", "quota");

    static Request toApi(String key, String method, String path, String body) {
        return new Request(false, method, path, Map.of("X-Api-Key", key), body, List.of());
    }

    static Request toConsole(String cookies, String path) {
        return new Request(false, "GET", path, Map.of("Cookie", cookies), null, List.of());
    }

    static Request visit(String path) {
        return new Request(true, "GET", path, Map.of(), null, List.of());
    }

    Request header(String name, String value) {
        Map<String, String> more = new TreeMap<>(headers);
        more.put(name, value);
        return new Request(visit, method, path, more, body, texts);
    }

    Request postForm(String form) {
        return new Request(visit, "POST", path, headers, form, texts)
                .header("Content-Type", "application/x-www-form-urlencoded");
    }

    Request lookFor(String... wanted) {
        return new Request(visit, method, path, headers, body, List.of(wanted));
    }

    Response send(TestStack stack) {
        Http http = visit ? stack.visitor() : stack.api().key(null);
        for (var header : headers.entrySet()) {
            http = http.header(header.getKey(), header.getValue());
        }
        return http.send(method, path, body);
    }

    /**
     * The answer as JSON that is the same on any day. For a request that starts a job, it is the job as it ended.
     *
     * @param frozenAt when the fixture's data was taken; times that have come since are blanked
     */
    JsonNode answer(TestStack stack, Instant frozenAt) {
        Response response = send(stack);
        if (response.status() == 202) {
            Fixture.awaitJobs(stack);
            String job = path.split("\\?")[0] + "/" + response.json().get("id");
            return new Request(false, "GET", job, headers, null, texts).answer(stack, frozenAt);
        }
        ObjectNode answer = Http.JSON.createObjectNode().put("status", response.status());
        if (response.location() != null) {
            answer.put("Location", response.location());
        }
        if (response.header("ETag") != null) {
            // After the link's version comes a digest of the body, which changes with each new field.
            answer.put("ETag", response.header("ETag").replaceFirst("\\.\\w+", ""));
        }
        String type =
                Objects.requireNonNullElse(response.header("Content-Type"), "").split(";")[0];
        String text = TIME.matcher(response.text()).replaceAll(time -> {
            Instant instant = OffsetDateTime.parse(time.group()).toInstant();
            return instant.isAfter(frozenAt) && instant.isBefore(FAR_FUTURE) ? "(later)" : time.group();
        });
        if (type.endsWith("json")) {
            JsonNode json = Http.JSON.readTree(text);
            UNSTABLE_FIELDS.forEach(
                    field -> json.findParents(field).forEach(parent -> ((ObjectNode) parent).remove(field)));
            answer.set("json", json);
        } else if (type.equals("text/csv")) {
            answer.set("csv", sampleOfRows(text));
        } else if (type.equals("text/html")) {
            texts.forEach(wanted -> answer.withObjectProperty("shows").put(wanted, text.contains(wanted)));
        } else if (!text.isEmpty()) {
            answer.put("type", type).put("text", text);
        }
        return answer;
    }

    /** The count of rows, and by heading the cells of the first 40, the last 15 and every hundredth. */
    private static JsonNode sampleOfRows(String csv) {
        try (var parser =
                CSVFormat.DEFAULT.builder().setHeader().get().parse(new StringReader(csv.replace("\uFEFF", "")))) {
            List<CSVRecord> rows = parser.getRecords();
            ObjectNode sample = Http.JSON.createObjectNode().put("rows", rows.size());
            for (int i = 0; i < rows.size(); i++) {
                if (i < 40 || i >= rows.size() - 15 || i % 100 == 0) {
                    sample.set(
                            "row " + (i + 1), Http.JSON.valueToTree(rows.get(i).toMap()));
                }
            }
            return sample;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
