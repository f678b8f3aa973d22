package io.linkshard.create.analytics.share;

import io.linkshard.create.account.limit.Rate;
import io.linkshard.create.account.limit.RateLimits;
import io.linkshard.create.analytics.report.ReportScope;
import io.linkshard.create.analytics.report.Stats;
import io.linkshard.create.analytics.report.StatsQuery;
import io.linkshard.create.analytics.report.StatsReporter;
import io.linkshard.create.analytics.store.Dimension;
import io.linkshard.create.link.Link;
import io.linkshard.create.platform.message.Message;
import java.time.Clock;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What the reader of a share gets. Its scope comes from the stored share alone, and never from the request. */
@Component
public final class SharedReports {
    /**
     * All that a reader may see or filter by. A variant is a destination, and a personal link's {@code utm_term} and
     * {@code utm_content} often name its recipient. A new dimension stays out until it is put here.
     */
    public static final List<Dimension> DIMENSIONS = List.of(
            Dimension.COUNTRY,
            Dimension.CITY,
            Dimension.REFERRER,
            Dimension.BROWSER,
            Dimension.OS,
            Dimension.DEVICE,
            Dimension.LANGUAGE,
            Dimension.UTM_SOURCE,
            Dimension.UTM_MEDIUM,
            Dimension.UTM_CAMPAIGN,
            Dimension.TRIGGER);

    /** A reader has no key whose rate could be limited, and a filtered report reads the click log. */
    private static final Rate VIEWS = new Rate("share", 120, Duration.ofMinutes(2), Message.of("share.rate-of-views"));

    private final ShareStore store;
    private final ShareSubjects subjects;
    private final StatsReporter reporter;
    private final RateLimits limits;
    private final Clock clock;

    /** A share that is in force, with its link, or its group's present name. */
    public record Opened(
            ReportShare share,
            @Nullable Link link,
            @Nullable String group) {}

    SharedReports(ShareStore store, ShareSubjects subjects, StatsReporter reporter, RateLimits limits, Clock clock) {
        this.store = store;
        this.subjects = subjects;
        this.reporter = reporter;
        this.limits = limits;
        this.clock = clock;
    }

    /** Empty if there is no such share, if it has expired, or if its link or group is deleted. It asks no password. */
    public Optional<Opened> open(String token) {
        return Optional.of(token)
                .filter(text -> text.matches("[0-9a-f]{32}"))
                .flatMap(store::byToken)
                .filter(share -> !share.expired(clock.instant()))
                .flatMap(this::withSubject);
    }

    /** @param query with filters of the {@link #DIMENSIONS} only */
    public Stats stats(Opened opened, StatsQuery query) {
        ReportShare share = opened.share();
        limits.take(VIEWS, Long.toString(share.id()));
        if (opened.link() != null) {
            return publicPart(reporter.ofLink(opened.link(), query));
        }
        var scope = new ReportScope(
                opened.group(), share.subject().tag(), share.subject().importId(), null);
        return publicPart(reporter.ofWorkspace(share.workspaceId(), scope, query));
    }

    private Optional<Opened> withSubject(ReportShare share) {
        ReportShare.Subject subject = share.subject();
        if (subject.link() != null) {
            return subjects.link(share.workspaceId(), subject.link()).map(link -> new Opened(share, link, null));
        }
        if (subject.groupId() != null) {
            return subjects.groupName(share.workspaceId(), subject.groupId())
                    .map(name -> new Opened(share, null, name));
        }
        return Optional.of(new Opened(share, null, null));
    }

    /** Without the top links: a short URL lets its reader in, and a personal one stands for its recipient. Nor the bots' networks, nor conversions. */
    private static Stats publicPart(Stats all) {
        Map<String, List<Stats.Share>> breakdowns = new LinkedHashMap<>(all.breakdowns());
        breakdowns.keySet().retainAll(DIMENSIONS.stream().map(Dimension::label).toList());
        return new Stats(
                all.from(),
                all.to(),
                all.interval(),
                all.tz(),
                all.clicks(),
                all.botClicks(),
                all.lateVisits(),
                all.visitors(),
                all.countedUntil(),
                all.series(),
                breakdowns,
                null,
                Map.of(),
                all.completeFrom(),
                all.previous(),
                0,
                0,
                List.of(),
                List.of(),
                null);
    }
}
