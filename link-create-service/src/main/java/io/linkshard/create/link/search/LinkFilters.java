package io.linkshard.create.link.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.link.group.Groups;
import io.linkshard.create.link.group.Labels;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.shortdomain.Destinations;
import io.linkshard.create.shortdomain.Domains;
import io.linkshard.create.shortdomain.ShortDomain;
import io.linkshard.create.shortdomain.destination.Destination;
import java.net.URLDecoder;
import java.text.Normalizer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads the filters that lists, exports and bulk edits share. */
@Component
public final class LinkFilters {
    public static final List<String> NAMES = List.of(
            "q",
            "url",
            "group",
            "tag",
            "status",
            "import",
            "clicked",
            "domain",
            "externalId",
            "minClicks",
            "createdFrom",
            "createdTo",
            "utmSource",
            "utmMedium",
            "utmCampaign",
            "without",
            "converted");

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

    /** From a form's values by the {@link #NAMES}. A blank one asks nothing. */
    public LinkFilter of(long workspaceId, Map<String, String> values) {
        return of(workspaceId, Input.ofText(values, FilterInput.class));
    }

    /** From a query that also has these parameters of its route's own. */
    public LinkFilter fromQuery(long workspaceId, Input<?> query, String... others) {
        return of(workspaceId, Input.ofJsonOrText(query.json().deepCopy().remove(List.of(others)), FilterInput.class));
    }

    public LinkFilter of(long workspaceId, Input<FilterInput> input) {
        FilterInput given = input.unchecked();
        LinkFilter filter = new LinkFilter(
                workspaceId,
                requireNonNullElse(input.parse("q", given.q(), this::words), List.of()),
                input.parse("url", given.url(), url -> asStored(Text.withinLength(url, Destination.MAX_BYTES))),
                input.parse("group", given.group(), name -> groups.idsOf(workspaceId, label(name))),
                input.parse("tag", given.tag(), LinkFilters::label),
                given.status(),
                given.importId(),
                given.clicked(),
                input.parse("domain", given.domain(), this::domainId),
                given.externalId(),
                extras(given));
        if (given.createdFrom() != null
                && given.createdTo() != null
                && !given.createdTo().isAfter(given.createdFrom())) {
            input.reject("createdTo", Message.of("search.created-to-first"));
        }
        input.valid();
        return filter;
    }

    private static LinkFilter.@Nullable Extras extras(FilterInput given) {
        Map<Breakdown, String> utm = new EnumMap<>(Breakdown.class);
        Optional.ofNullable(given.utmSource()).ifPresent(value -> utm.put(Breakdown.UTM_SOURCE, value));
        Optional.ofNullable(given.utmMedium()).ifPresent(value -> utm.put(Breakdown.UTM_MEDIUM, value));
        Optional.ofNullable(given.utmCampaign()).ifPresent(value -> utm.put(Breakdown.UTM_CAMPAIGN, value));
        var extras = new LinkFilter.Extras(
                requireNonNullElse(given.minClicks(), 0),
                given.createdFrom(),
                given.createdTo(),
                utm,
                given.without(),
                given.converted());
        return extras.equals(LinkFilter.Extras.NONE) ? null : extras;
    }

    private List<String> words(String query) {
        String text = Normalizer.normalize(Text.withinLength(query, MAX_QUERY).strip(), Normalizer.Form.NFC);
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
                return URLDecoder.decode(bare.substring(start.length()).replaceAll("\\+(?!$)", "%2B"), UTF_8)
                        .replace(" ", "");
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
}
