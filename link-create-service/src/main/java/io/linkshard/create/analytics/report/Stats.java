package io.linkshard.create.analytics.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.linkshard.create.analytics.store.Dimension;
import io.linkshard.create.link.Revenue;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A report. The series and each breakdown add up to {@code clicks}.
 *
 * @param countedUntil clicks before this time are all in; null until the consumer has run
 * @param breakdowns by {@link Dimension#label()}, each with its largest value first and any {@code other} last
 * @param topLinks null in a link's own report
 * @param bots the bots' visits by {@code reason} and by {@code network}, each adding up to {@code botClicks}
 * @param completeFrom null unless the report was made from the click log, and that has lost visits from before this time
 * @param previous null unless it was asked for
 * @param conversions those that happened in the range, whenever their clicks did
 * @param conversionRate the share of the clicks that led to a conversion, from 0 to 1
 * @param variants empty unless a click or a conversion had one
 * @param abTest only for a link with variants, once one of them has a conversion
 */
public record Stats(
        Instant from,
        Instant to,
        String interval,
        String tz,
        long clicks,
        long botClicks,
        long lateVisits,
        long visitors,
        @Nullable Instant countedUntil,
        List<Bucket> series,
        Map<String, List<Share>> breakdowns,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<TopLink> topLinks,
        Map<String, List<Share>> bots,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Instant completeFrom,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Previous previous,
        long conversions,
        double conversionRate,
        List<Revenue> revenue,
        List<VariantResult> variants,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable AbTest abTest) {

    /** The period before, under the same filters. */
    public record Previous(
            Instant from,
            Instant to,
            long clicks,
            long botClicks,
            long lateVisits,
            long visitors,
            List<Bucket> series,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Instant completeFrom) {}

    /** @param visitors null unless the query asked for them */
    public record Bucket(
            Instant start,
            long clicks,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Long visitors) {}

    public record Share(String value, long clicks) {}

    /** @param url null once the link is deleted, as is {@code title} */
    public record TopLink(
            String code,
            String domain,
            String shortUrl,
            @Nullable String url,
            @Nullable String title,
            long clicks) {}
}
