package io.linkshard.create.shlink;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.linkshard.create.account.Caller;
import io.linkshard.create.analytics.report.ClickLog;
import io.linkshard.create.analytics.report.ClickView;
import io.linkshard.create.analytics.report.ReportScope;
import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.analytics.store.Dimension;
import io.linkshard.create.link.Link;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.MemoryBudget;
import io.linkshard.create.platform.web.Page;
import java.time.Instant;
import java.util.Comparator;
import java.util.Locale;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Lists the click log as Shlink's visits, newest first. Each page states the total, so every match is read. */
@Component
@InRole(ServiceRole.API)
final class ShlinkVisits {
    static final int MAX_VISITS = 50_000;

    private static final long BYTES_PER_VISIT = 1_000;
    private static final Comparator<ClickView> OLDEST_FIRST = Comparator.comparing(ClickView::id);

    private final ClickLog clicks;
    private final ShlinkLinks links;

    /**
     * @param referer the host alone, which is all that is kept
     * @param userAgent always empty, since the header is not kept
     */
    record ShlinkVisit(
            String referer,
            String date,
            String userAgent,
            @Nullable Location visitLocation,
            boolean potentialBot) {}

    record Location(
            String countryCode,
            String countryName,
            @Nullable String regionName,
            @Nullable String cityName,
            @Nullable Double latitude,
            @Nullable Double longitude,
            @Nullable String timezone,
            @JsonProperty("isEmpty") boolean isEmpty) {}

    ShlinkVisits(ClickLog clicks, ShlinkLinks links) {
        this.clicks = clicks;
        this.links = links;
    }

    ShlinkPage.Listing<ShlinkVisit> ofLink(Link link, ShlinkQuery query) {
        ClickFilter filter = filter(query);
        return page(query, each -> {
            String cursor = null;
            do {
                Page<ClickView> page = clicks.page(link, filter, cursor, 2_000);
                page.items().forEach(each);
                cursor = page.nextCursor();
            } while (cursor != null);
        });
    }

    ShlinkPage.Listing<ShlinkVisit> ofWorkspace(
            Caller caller, @Nullable String tag, @Nullable String domain, ShlinkQuery query) {
        ReportScope scope = new ReportScope(null, tag, null, links.host(domain));
        return page(query, each -> clicks.forEach(caller.workspaceId(), scope, filter(query), each));
    }

    private static ClickFilter filter(ShlinkQuery query) {
        return new ClickFilter(
                requireNonNullElse(query.time("startDate"), Instant.EPOCH),
                requireNonNullElse(query.end(), ClickFilter.END_OF_TIME),
                query.isSet("excludeBots") ? ClickFilter.Kind.CLICK : ClickFilter.Kind.ALL);
    }

    /** Holds only the visits up to the end of the page. Shlink records no visit to a link that has ended. */
    private static ShlinkPage.Listing<ShlinkVisit> page(ShlinkQuery query, Consumer<Consumer<ClickView>> source) {
        ShlinkPage page = query.page(ShlinkQuery.ALL);
        long kept = page.offset(MAX_VISITS) + page.count(MAX_VISITS);
        MemoryBudget.Lease lease = MemoryBudget.Lease.of(query.request());
        PriorityQueue<ClickView> newest = new PriorityQueue<>(OLDEST_FIRST);
        int[] total = {0};
        source.accept(click -> {
            if (!click.kind().equals("late")) {
                if (++total[0] > MAX_VISITS) {
                    throw new ApiException(ErrorType.INVALID_INPUT, Message.of("shlink.too-many-visits", MAX_VISITS));
                }
                newest.add(click);
                if (newest.size() > kept) {
                    newest.remove();
                }
                lease.reserve(newest.size() * BYTES_PER_VISIT);
            }
        });
        return page.of(
                newest.stream()
                        .sorted(OLDEST_FIRST.reversed())
                        .skip(page.offset(total[0]))
                        .map(ShlinkVisits::show)
                        .toList(),
                total[0]);
    }

    private static ShlinkVisit show(ClickView click) {
        String country = known(Dimension.COUNTRY, click.country());
        String city = known(Dimension.CITY, click.city());
        Location location = country.isEmpty()
                ? null
                : new Location(
                        country,
                        new Locale("", country).getDisplayCountry(Locale.ENGLISH),
                        null,
                        city.isEmpty() ? null : city.replaceFirst(", [A-Z]{2}$", ""),
                        null,
                        null,
                        null,
                        false);
        return new ShlinkVisit(
                known(Dimension.REFERRER, click.referrer()),
                ShlinkShortUrl.time(click.time()),
                "",
                location,
                click.kind().equals("bot"));
    }

    private static String known(Dimension dimension, String shown) {
        return shown.equals(dimension.whenMissing()) ? "" : shown;
    }
}
