package io.linkshard.create.link.search;

import com.fasterxml.jackson.annotation.JsonValue;
import io.linkshard.common.Json;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkOptions;
import java.util.List;
import java.util.stream.Stream;

/** What a campaign report can be broken down by. */
public enum Breakdown {
    UTM_SOURCE("utmSource", "utm_source"),
    UTM_MEDIUM("utmMedium", "utm_medium"),
    UTM_CAMPAIGN("utmCampaign", "utm_campaign"),
    TAG("tag", ""),
    GROUP("group", "");

    /** A longer value is cut, before it is decoded. */
    private static final int MAX_UTM = 500;

    private final String label;
    private final String parameter;

    Breakdown(String label, String parameter) {
        this.label = label;
        this.parameter = parameter;
    }

    /** Also the name of the filter that finds a row's links. */
    @JsonValue
    public String label() {
        return label;
    }

    /** The link's values: none, one, or several tags. A group is its id. */
    List<String> valuesOf(Link link) {
        LinkOptions options = link.options();
        return switch (this) {
            case TAG -> options.tags();
            case GROUP -> List.of(Long.toString(options.groupId()));
            case UTM_SOURCE, UTM_MEDIUM, UTM_CAMPAIGN -> valuesOf(encodedIn(options.url()));
        };
    }

    /** SQL that gives {@link #valuesOf(String)} its argument, from a link {@code l} that is not archived. */
    String column() {
        return switch (this) {
            case TAG -> "COALESCE(l.tags, '')";
            case GROUP -> "l.group_id";
            case UTM_SOURCE, UTM_MEDIUM, UTM_CAMPAIGN -> {
                String url = "CAST(l.url AS BINARY)";
                String query =
                        "SUBSTRING(SUBSTRING_INDEX(%1$s, '#', 1), LOCATE('?', CONCAT(%1$s, '?')) + 1)".formatted(url);
                // An empty parameter is added at the end, so that there always is a first one. MySQL would otherwise
                // work the query out twice for each link.
                String afterFirst = "SUBSTRING_INDEX(SUBSTRING_INDEX(CONCAT('&', %1$s, '%2$s'), '%2$s', 2), '%2$s', -1)"
                        .formatted(query, "&" + parameter + "=");
                yield "COALESCE(SUBSTRING_INDEX(LEFT(%s, %d), '&', 1), '')".formatted(afterFirst, MAX_UTM);
            }
        };
    }

    List<String> valuesOf(String column) {
        if (column.isEmpty()) {
            return List.of();
        }
        return switch (this) {
            case TAG -> List.of(Json.MAPPER.readValue(column, String[].class));
            case GROUP -> List.of(column);
            case UTM_SOURCE, UTM_MEDIUM, UTM_CAMPAIGN -> List.of(ReadableUrl.unescape(column.replace('+', ' ')));
        };
    }

    /** The first value of the parameter in the URL's query, as it stands there. */
    private String encodedIn(String url) {
        String[] pathAndQuery = url.split("#", 2)[0].split("\\?", 2);
        return Stream.of(pathAndQuery)
                .skip(1)
                .flatMap(query -> Stream.of(query.split("&")))
                .filter(pair -> pair.startsWith(parameter + "="))
                .map(pair -> pair.substring(
                        parameter.length() + 1, Math.min(pair.length(), parameter.length() + 1 + MAX_UTM)))
                .findFirst()
                .orElse("");
    }
}
