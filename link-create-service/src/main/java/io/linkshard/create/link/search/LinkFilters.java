package io.linkshard.create.link.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.Json;
import io.linkshard.create.link.LinkStatus;
import io.linkshard.create.link.group.Groups;
import io.linkshard.create.link.group.Labels;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Fields;
import io.linkshard.create.shortdomain.Destinations;
import io.linkshard.create.shortdomain.Domains;
import io.linkshard.create.shortdomain.ShortDomain;
import io.linkshard.create.shortdomain.destination.Destination;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URLDecoder;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads the filters that lists, exports and bulk edits share. */
@Component
public final class LinkFilters {
    public static final List<String> NAMES =
            List.of("q", "url", "group", "tag", "status", "import", "clicked", "domain", "externalId");

    private static final int MAX_QUERY = 512;
    private static final int MAX_WORDS = 10;
    private static final int MAX_VALUE = 255;

    private final Groups groups;
    private final Domains domains;
    private final Destinations destinations;

    LinkFilters(Groups groups, Domains domains, Destinations destinations) {
        this.groups = groups;
        this.domains = domains;
        this.destinations = destinations;
    }

    /**
     * From a query string, where a mistyped filter must not pass for none.
     *
     * @param others the route's own parameters
     */
    public LinkFilter fromQuery(long workspaceId, HttpServletRequest request, String... others) {
        Map<String, String> given = query(request);
        given.keySet().removeAll(Set.of(others));
        return of(workspaceId, given);
    }

    /** The request's parameters, none of which may be given twice. */
    public static Map<String, String> query(HttpServletRequest request) {
        Map<String, String> given = new HashMap<>();
        request.getParameterMap().forEach((name, values) -> {
            if (values.length > 1) {
                throw ApiException.invalid(Fields.abbreviate(name, 100), Message.of("input.repeated"));
            }
            given.put(name, values[0]);
        });
        return given;
    }

    /** From values by the {@link #NAMES}. A blank one, as a form sends it, asks nothing. */
    public LinkFilter of(long workspaceId, Map<String, String> values) {
        ObjectNode object = Json.MAPPER.createObjectNode();
        values.forEach((name, value) -> object.put(name, value.isBlank() ? null : value));
        Fields in = new Fields(object);
        LinkFilter filter = read(workspaceId, in);
        in.finish();
        return filter;
    }

    /** From JSON. The result is of use only once {@link Fields#finish} has passed. */
    public LinkFilter read(long workspaceId, Fields in) {
        return new LinkFilter(
                workspaceId,
                requireNonNullElse(in.text("q", this::words), List.of()),
                in.text("url", url -> asStored(Fields.withinLength(url, Destination.MAX_BYTES))),
                in.text("group", name -> groups.idsOf(workspaceId, label(name))),
                in.text("tag", LinkFilters::label),
                in.text("status", LinkFilters::status),
                isText(in, "import") ? in.text("import", LinkFilters::id) : in.number("import", 0, Long.MAX_VALUE),
                isText(in, "clicked") ? in.text("clicked", LinkFilters::truth) : in.bool("clicked"),
                in.text("domain", this::domainId),
                in.text("externalId", MAX_VALUE));
    }

    /** A query string can spell a number or a truth only as text. */
    private static boolean isText(Fields in, String name) {
        JsonNode value = in.value(name);
        return value != null && value.isString();
    }

    private List<String> words(String query) {
        String text = Normalizer.normalize(Fields.withinLength(query, MAX_QUERY).strip(), Normalizer.Form.NFC);
        List<String> words = List.of(text.split("(?U)\\s+"));
        if (text.isEmpty() || words.size() > MAX_WORDS) {
            throw new InvalidValueException(Message.of("search.word-count", MAX_WORDS));
        }
        return words.stream().map(this::withoutShortDomain).toList();
    }

    /** A pasted short URL finds its link. */
    private String withoutShortDomain(String word) {
        String bare = word.replaceFirst("^https?://", "");
        for (ShortDomain domain : domains.all()) {
            String start = domain.host() + "/";
            if (bare.startsWith(start) && bare.length() > start.length()) {
                return URLDecoder.decode(bare.substring(start.length()), UTF_8).replace(" ", "");
            }
        }
        return word;
    }

    /** A URL that would be refused today, such as one on a blocked host, can still be looked for as it is stored. */
    private String asStored(String typed) {
        try {
            return destinations.accept(typed);
        } catch (IllegalArgumentException e) {
            return typed.strip();
        }
    }

    private int domainId(String host) {
        return domains.byHost(host)
                .orElseThrow(() -> new InvalidValueException(Message.of("search.not-a-domain")))
                .id();
    }

    private static String label(String text) {
        return Labels.of(text, MAX_VALUE);
    }

    private static LinkStatus status(String text) {
        return Stream.of(LinkStatus.values())
                .filter(status -> status.name().toLowerCase(Locale.ROOT).equals(text))
                .findAny()
                .orElseThrow(() -> new InvalidValueException(Message.of("search.not-a-status")));
    }

    private static long id(String text) {
        if (!text.matches("\\d{1,18}")) {
            throw new InvalidValueException(Message.of("search.not-an-import"));
        }
        return Long.parseLong(text);
    }

    private static boolean truth(String text) {
        if (!text.equals("true") && !text.equals("false")) {
            throw new InvalidValueException(Message.of("input.not-boolean"));
        }
        return text.equals("true");
    }
}
