package io.linkshard.create.analytics.report;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.analytics.store.Dimension;
import io.linkshard.create.analytics.store.LoggedClick;
import io.linkshard.create.analytics.store.Visit;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One visit. Its values are spelt as in the breakdowns.
 *
 * @param id the event's id in Kafka
 * @param kind {@code click}, {@code bot} or {@code late}
 * @param visitor 8 hex digits that are the same when the same visitor returns
 * @param network the visitor's masked address, as a CIDR; null if it is not known
 * @param reason why the visit is a bot's; null for other kinds
 */
public record ClickView(
        String id,
        Instant time,
        String kind,
        String visitor,
        String country,
        String city,
        String referrer,
        String browser,
        String os,
        String device,
        String language,
        String variant,
        String utmSource,
        String utmMedium,
        String utmCampaign,
        String utmTerm,
        String utmContent,
        String trigger,
        @Nullable String network,
        @Nullable String reason) {

    static final List<String> COLUMNS = List.of(
            "time",
            "kind",
            "visitor",
            "country",
            "city",
            "referrer",
            "browser",
            "os",
            "device",
            "language",
            "variant",
            "utmSource",
            "utmMedium",
            "utmCampaign",
            "utmTerm",
            "utmContent",
            "trigger",
            "network",
            "reason",
            "id");

    static ClickView of(LoggedClick click) {
        Visit visit = click.visit();
        Function<Dimension, String> shown = dimension -> dimension.show(visit.value(dimension));
        return new ClickView(
                click.id(),
                click.time(),
                visit.kind().name().toLowerCase(Locale.ROOT),
                HexFormat.of().toHexDigits(visit.visitor()),
                shown.apply(Dimension.COUNTRY),
                shown.apply(Dimension.CITY),
                shown.apply(Dimension.REFERRER),
                shown.apply(Dimension.BROWSER),
                shown.apply(Dimension.OS),
                shown.apply(Dimension.DEVICE),
                shown.apply(Dimension.LANGUAGE),
                shown.apply(Dimension.VARIANT),
                shown.apply(Dimension.UTM_SOURCE),
                shown.apply(Dimension.UTM_MEDIUM),
                shown.apply(Dimension.UTM_CAMPAIGN),
                shown.apply(Dimension.UTM_TERM),
                shown.apply(Dimension.UTM_CONTENT),
                shown.apply(Dimension.TRIGGER),
                click.network().isEmpty()
                        ? null
                        : click.network() + (click.network().contains(":") ? "/48" : "/24"),
                visit.kind() == Visit.Kind.BOT ? shown.apply(Dimension.REASON) : null);
    }

    /** In the order of {@link #COLUMNS}. */
    List<Object> cells() {
        return List.of(
                time,
                kind,
                visitor,
                country,
                city,
                referrer,
                browser,
                os,
                device,
                language,
                variant,
                utmSource,
                utmMedium,
                utmCampaign,
                utmTerm,
                utmContent,
                trigger,
                requireNonNullElse(network, ""),
                requireNonNullElse(reason, ""),
                id);
    }
}
