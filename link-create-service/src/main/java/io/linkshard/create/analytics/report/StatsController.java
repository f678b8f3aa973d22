package io.linkshard.create.analytics.report;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.account.Caller;
import io.linkshard.create.analytics.store.ValueFilters;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.input.FromQuery;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The routes of reports. */
@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1")
class StatsController {
    private static final List<String> OF_LINK =
            List.of("domain", "from", "to", "interval", "tz", "top", "seriesVisitors", "compare");
    private static final List<String> OF_WORKSPACE = Stream.concat(
                    Stream.of("group", "tag", "import", "topLinks"), OF_LINK.stream())
            .toList();

    private final LinkRequests requests;
    private final LinkReader links;
    private final StatsReporter reporter;
    private final Clock clock;

    StatsController(LinkRequests requests, LinkReader links, StatsReporter reporter, Clock clock) {
        this.requests = requests;
        this.links = links;
        this.reporter = reporter;
        this.clock = clock;
    }

    @Operation(summary = "Report on a link's clicks")
    @Filterable
    @GetMapping("/links/{code}/stats")
    ResponseEntity<Stats> ofLink(
            Caller caller,
            @PathVariable String code,
            @RequestParam @Nullable String domain,
            HttpServletRequest request,
            @FromQuery(partial = true) Input<ReportParameters> range,
            @FromQuery(partial = true) Input<DetailParameters> detail) {
        ValueFilters filters = AllowedParameters.checkWithFilters(request, OF_LINK);
        Link link = links.require(caller, requests.key(code, domain));
        return ResponseFormat.json(reporter.ofLink(link, query(range, detail).withFilters(filters)));
    }

    @Operation(summary = "Report on the workspace, or on a group, tag, import or domain")
    @Filterable
    @GetMapping("/stats")
    ResponseEntity<Stats> ofWorkspace(
            Caller caller,
            @Parameter(description = "How many links are ranked: 10 by default, 500 at most.") @RequestParam @Nullable
                    Integer topLinks,
            HttpServletRequest request,
            @FromQuery(partial = true) Input<ScopeParameters> scope,
            @FromQuery(partial = true) Input<ReportParameters> range,
            @FromQuery(partial = true) Input<DetailParameters> detail) {
        ValueFilters filters = AllowedParameters.checkWithFilters(request, OF_WORKSPACE);
        StatsQuery query = query(range, detail)
                .withFilters(filters)
                .withTopLinks(requireNonNullElse(topLinks, StatsQuery.DEFAULT_TOP_LINKS));
        return ResponseFormat.json(
                reporter.ofWorkspace(caller.workspaceId(), scope.valid().toScope(), query));
    }

    private StatsQuery query(Input<ReportParameters> range, Input<DetailParameters> detail) {
        return detail.valid().applyTo(range.valid().toQuery(clock.instant()));
    }
}
