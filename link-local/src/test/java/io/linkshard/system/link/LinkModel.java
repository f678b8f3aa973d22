package io.linkshard.system.link;

import io.linkshard.system.Http;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A workspace's links as plain objects, and what a filter, an order and a report must make of them. */
final class LinkModel {
    final List<Entry> links = new ArrayList<>();

    static final class Entry {
        String code;
        String group;
        String externalId;
        String source;
        String word;
        Set<String> tags = new TreeSet<>();
        boolean enabled = true;
        boolean deleted;
        long clicks;
        Instant createdAt;
        Instant lastClickAt;

        /** The source is spelt with escapes, and there is a decoy before it and another in the fragment. */
        String url() {
            return "https://example.com/" + word + "?xutm_source=decoy"
                    + (source == null ? "" : "&utm_source=" + Http.encode(source)) + "#&utm_source=decoy";
        }

        List<String> values(String by) {
            return switch (by) {
                case "tag" -> List.copyOf(tags);
                case "group" -> List.of(group);
                default -> Stream.ofNullable(source).toList();
            };
        }

        boolean matches(String name, String value) {
            return switch (name) {
                case "tag", "group", "utmSource" -> values(name).contains(value);
                case "without" -> values(value).isEmpty();
                case "externalId" -> value.equals(externalId);
                case "clicked" -> Boolean.parseBoolean(value) == (clicks > 0);
                case "minClicks" -> clicks >= Long.parseLong(value);
                case "createdFrom" -> !createdAt.isBefore(Instant.parse(value));
                case "createdTo" -> createdAt.isBefore(Instant.parse(value));
                case "q" -> word.toLowerCase(Locale.ROOT).contains(value);
                case "status" -> value.equals(deleted ? "deleted" : enabled ? "active" : "disabled");
                default -> throw new AssertionError(name);
            };
        }
    }

    List<Entry> matching(Map<String, String> filter) {
        return links.stream()
                .filter(link -> !link.deleted || filter.containsKey("status"))
                .filter(link ->
                        filter.entrySet().stream().allMatch(asked -> link.matches(asked.getKey(), asked.getValue())))
                .toList();
    }

    static List<String> sorted(List<Entry> links, String sort, String order) {
        Comparator<Entry> ascending = Comparator.<Entry, Boolean>comparing(
                        link -> !sort.equals("createdAt") && link.clicks > 0)
                .thenComparingLong(link -> sort.equals("createdAt") || link.clicks == 0
                        ? link.createdAt.toEpochMilli()
                        : sort.equals("clicks") ? link.clicks : link.lastClickAt.toEpochMilli())
                .thenComparing(link -> link.code);
        return links.stream()
                .sorted(order.equals("asc") ? ascending : ascending.reversed())
                .map(link -> link.code)
                .toList();
    }

    /** Links, clicked links, repeat links and clicks. */
    static List<Long> totals(List<Entry> links) {
        return List.of(
                (long) links.size(),
                links.stream().filter(link -> link.clicks > 0).count(),
                links.stream().filter(link -> link.clicks > 1).count(),
                links.stream().mapToLong(link -> link.clicks).sum());
    }

    /** The empty value stands for none. */
    static Map<String, List<Long>> rows(List<Entry> links, String by) {
        Map<String, List<Entry>> grouped = new TreeMap<>();
        for (Entry link : links) {
            (link.values(by).isEmpty() ? List.of("") : link.values(by))
                    .forEach(value -> grouped.computeIfAbsent(value, none -> new ArrayList<>())
                            .add(link));
        }
        return grouped.entrySet().stream().collect(Collectors.toMap(Map.Entry::getKey, row -> totals(row.getValue())));
    }
}
