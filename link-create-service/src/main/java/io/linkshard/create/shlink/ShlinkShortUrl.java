package io.linkshard.create.shlink;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.linkshard.create.link.view.LinkView;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A link as Shlink shows it.
 *
 * @param domain null for the default one
 */
record ShlinkShortUrl(
        String shortCode,
        String shortUrl,
        String longUrl,
        String dateCreated,
        VisitsSummary visitsSummary,
        List<String> tags,
        Meta meta,
        @Nullable String domain,
        @Nullable String title,
        boolean crawlable,
        boolean forwardQuery,
        boolean hasRedirectRules) {
    private static final DateTimeFormatter ATOM =
            DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ssxxx").withZone(ZoneOffset.UTC);

    record Meta(
            @Nullable String validSince,
            @Nullable String validUntil,
            @Nullable Long maxVisits) {}

    /** @param bots null, and left out, for a sum over links, in which only people are counted */
    record VisitsSummary(
            long total,
            long nonBots,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Long bots) {
        static VisitsSummary ofPeople(long clicks) {
            return new VisitsSummary(clicks, clicks, null);
        }
    }

    static ShlinkShortUrl of(LinkView link, String defaultHost) {
        long people = link.clicks() + link.importedClicks();
        return new ShlinkShortUrl(
                link.code(),
                link.shortUrl(),
                link.url(),
                time(link.createdAt()),
                new VisitsSummary(people + link.botClicks(), people, link.botClicks()),
                link.tags(),
                new Meta(
                        link.startsAt() == null ? null : time(link.startsAt()),
                        link.expiresAt() == null ? null : time(link.expiresAt()),
                        link.maxClicks()),
                link.domain().equals(defaultHost) ? null : link.domain(),
                link.title(),
                false,
                link.forwardQuery(),
                !link.rules().isEmpty());
    }

    static String time(Instant time) {
        return ATOM.format(time);
    }
}
