package io.linkshard.create.transfer.spreadsheet;

import io.linkshard.common.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A shortener whose API's items are known: how to tell one, and its fields under the headings that an import knows.
 * The cells go into an import's seed, so a source's columns must not change.
 */
record JsonSource(Predicate<JsonNode> recognises, List<Column> columns) {
    private static final JsonSource BITLY = new JsonSource(
            item -> item.has("long_url") && !text(item, "/link", "/id").matches("[^/]*"),
            List.of(
                    column("shortUrl", "/link", "/id"),
                    new Column("aliases", item -> String.join(" ", texts(item.path("custom_bitlinks")))),
                    column("longUrl", "/long_url"),
                    column("title", "/title"),
                    new Column("tags", JsonSource::tags),
                    column("createdAt", "/created_at")));

    private static final JsonSource DUB = new JsonSource(
            item -> item.has("url") && (item.has("shortLink") || item.has("key")),
            List.of(
                    column("shortUrl", "/shortLink"),
                    column("domain", "/domain"),
                    column("code", "/key"),
                    column("longUrl", "/url"),
                    column("title", "/title"),
                    new Column("tags", JsonSource::tags),
                    column("externalId", "/externalId"),
                    column("createdAt", "/createdAt"),
                    column("clicks", "/clicks"),
                    column("expiresAt", "/expiresAt"),
                    column("fallbackUrl", "/expiredUrl"),
                    column("password", "/password"),
                    new Column("status", item -> item.hasNonNull("disabledAt") ? "disabled" : ""),
                    new Column("rules", JsonSource::dubRules)));

    private static final JsonSource SHLINK = new JsonSource(
            item -> item.has("longUrl") && (item.has("shortCode") || item.has("shortUrl")),
            List.of(
                    column("shortUrl", "/shortUrl"),
                    column("code", "/shortCode"),
                    column("longUrl", "/longUrl"),
                    column("title", "/title"),
                    new Column("tags", JsonSource::tags),
                    column("createdAt", "/dateCreated"),
                    column("clicks", "/visitsSummary/nonBots", "/visitsCount"),
                    column("startsAt", "/meta/validSince"),
                    column("expiresAt", "/meta/validUntil"),
                    column("maxClicks", "/meta/maxVisits"),
                    column("usedClicks", "/visitsSummary/total", "/visitsCount"),
                    new Column("forwardQuery", item -> item.path("forwardQuery").asString("true"))));

    private static final JsonSource KUTT = new JsonSource(
            item -> item.has("target") && (item.has("address") || item.has("link")),
            List.of(
                    column("shortUrl", "/link"),
                    column("code", "/address"),
                    column("longUrl", "/target"),
                    column("title", "/description"),
                    column("createdAt", "/created_at"),
                    column("clicks", "/visit_count"),
                    column("expiresAt", "/expire_in"),
                    column("hasPassword", "/password"),
                    new Column("status", item -> item.path("banned").asBoolean(false) ? "banned" : "")));

    private static final JsonSource SHLINK_VISITS = new JsonSource(
            item -> item.has("date") && (item.has("potentialBot") || item.has("visitLocation")),
            List.of(
                    column("date", "/date"),
                    column("visitedUrl", "/visitedUrl"),
                    column("referer", "/referer"),
                    column("userAgent", "/userAgent"),
                    column("countryCode", "/visitLocation/countryCode"),
                    column("city", "/visitLocation/cityName"),
                    column("potentialBot", "/potentialBot")));

    record Column(String heading, Function<JsonNode, String> cell) {}

    static Optional<JsonSource> of(JsonNode item) {
        return Stream.of(BITLY, SHLINK, KUTT, DUB, SHLINK_VISITS)
                .filter(source -> source.recognises.test(item))
                .findFirst();
    }

    List<String> headings() {
        return columns.stream().map(Column::heading).toList();
    }

    List<String> cells(JsonNode item) {
        return columns.stream().map(column -> column.cell.apply(item)).toList();
    }

    private static Column column(String heading, String... pointers) {
        return new Column(heading, item -> text(item, pointers));
    }

    /** The first that is there. A value of the wrong shape stays JSON, so that its row fails and says what it had. */
    private static String text(JsonNode item, String... pointers) {
        for (String pointer : pointers) {
            JsonNode value = item.at(pointer);
            if (!value.isMissingNode() && !value.isNull()) {
                return value.isString() ? value.stringValue() : value.toString();
            }
        }
        return "";
    }

    /** Dub's tags are objects with a name. */
    private static List<String> texts(JsonNode list) {
        return list.valueStream().map(value -> text(value, "/name", "")).toList();
    }

    private static String tags(JsonNode item) {
        List<String> tags = texts(item.path("tags"));
        return tags.isEmpty() ? "" : Json.MAPPER.writeValueAsString(tags);
    }

    /** Dub tries the device first, and then the country. */
    private static String dubRules(JsonNode item) {
        List<Object> rules = new ArrayList<>();
        for (String os : List.of("ios", "android")) {
            String url = text(item, "/" + os);
            if (!url.isEmpty()) {
                rules.add(rule("os", List.of(os), url));
            }
        }
        Map<String, List<String>> countriesByUrl = new LinkedHashMap<>();
        item.path("geo")
                .forEachEntry((country, url) -> countriesByUrl
                        .computeIfAbsent(text(url, ""), first -> new ArrayList<>())
                        .add(country));
        countriesByUrl.forEach((url, countries) -> rules.add(rule("country", countries, url)));
        return rules.isEmpty() ? "" : Json.MAPPER.writeValueAsString(rules);
    }

    private static JsonNode rule(String condition, List<String> values, String url) {
        return Json.MAPPER
                .createObjectNode()
                .put("url", url)
                .set("when", Json.MAPPER.valueToTree(Map.of(condition, values)));
    }
}
