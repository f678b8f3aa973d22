package io.linkshard.create.console.page.report;

import io.linkshard.create.analytics.report.StatsQuery;
import io.linkshard.create.analytics.share.SharedReports;
import io.linkshard.create.analytics.store.Dimension;
import io.linkshard.create.analytics.store.ValueFilters;
import io.linkshard.create.console.page.PageAddress;
import io.linkshard.create.console.page.Ui;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a report page's address asks for. The page and its downloads take their query from here, so that they agree.
 *
 * @param shared whether the reader has no account
 */
public record ReportRequest(PageAddress address, ReportPeriod period, boolean shared) {
    public static ReportRequest of(Ui ui) {
        return new ReportRequest(ui.address(), ReportPeriod.of(ui), false);
    }

    static ReportRequest shared(Ui ui) {
        return new ReportRequest(ui.address(), ReportPeriod.of(ui), true);
    }

    public StatsQuery query() {
        StatsQuery query = period.query().withTop(StatsQuery.ALL_VALUES).withFilters(ValueFilters.of(filters()));
        return (allLinks() ? query.withTopLinks(StatsQuery.MAX_TOP) : query).withPrevious(compared());
    }

    /** Whether the period before is shown beside this one. */
    public boolean compared() {
        return address.values("compare").contains("previous");
    }

    public boolean allLinks() {
        return address.values("links").contains("all");
    }

    /** Those that the reader may see and filter by. */
    List<Dimension> dimensions() {
        return shared ? SharedReports.DIMENSIONS : Dimension.ALL;
    }

    /** By the parameter's name, such as {@code os} or {@code os.not}. */
    Map<String, List<String>> filters() {
        return dimensions().stream()
                .flatMap(dimension -> Stream.of(dimension.label(), dimension.label() + ValueFilters.NOT))
                .filter(name -> !address.values(name).isEmpty())
                .collect(Collectors.toMap(name -> name, address::values));
    }

    ReportRequest without(String parameter) {
        return new ReportRequest(address.without(parameter), period, shared);
    }
}
