package io.linkshard.create.analytics.report;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.account.Caller;
import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.search.LinkFilter;
import io.linkshard.create.link.search.LinkFilters;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.input.FromQuery;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Page;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

/** The routes of reports and of the click log. */
@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1")
class StatsController {
    private static final String[] CLICK_FILTERS = {"from", "to", "tz", "kind"};

    private final LinkRequests requests;
    private final LinkReader links;
    private final LinkFilters filters;
    private final StatsReporter reporter;
    private final ClickLog clicks;
    private final Clock clock;

    /** The export also takes the other filters of the list of links. */
    record ExportParameters(
            @Schema(description = TimeParameters.FROM) @Nullable
            String from,

            @Schema(description = TimeParameters.TO) @Nullable
            String to,

            @Schema(description = TimeParameters.TZ) @Nullable
            String tz,

            ClickFilter.@Nullable Kind kind,
            @Nullable String group,
            @Nullable String tag) {}

    StatsController(
            LinkRequests requests,
            LinkReader links,
            LinkFilters filters,
            StatsReporter reporter,
            ClickLog clicks,
            Clock clock) {
        this.requests = requests;
        this.links = links;
        this.filters = filters;
        this.reporter = reporter;
        this.clicks = clicks;
        this.clock = clock;
    }

    @Operation(summary = "Report on a link's clicks")
    @GetMapping("/links/{code}/stats")
    ResponseEntity<Stats> ofLink(
            Caller caller,
            @PathVariable String code,
            @RequestParam @Nullable String domain,
            @Parameter(description = "How many values a breakdown names.") @RequestParam @Nullable Integer top,
            @Parameter(description = "Give each bucket its visitors.") @RequestParam @Nullable Boolean seriesVisitors,
            HttpServletRequest request,
            @FromQuery Input<ReportParameters> parameters) {
        AllowedParameters.check(request, "domain", "from", "to", "interval", "tz", "top", "seriesVisitors");
        Link link = links.require(caller, requests.key(code, domain));
        return ResponseFormat.json(reporter.ofLink(link, query(parameters, top, seriesVisitors)));
    }

    @Operation(summary = "Report on the workspace, a group or a tag")
    @GetMapping("/stats")
    ResponseEntity<Stats> ofWorkspace(
            Caller caller,
            @RequestParam @Nullable String group,
            @RequestParam @Nullable String tag,
            @Parameter(description = "How many values a breakdown names.") @RequestParam @Nullable Integer top,
            @Parameter(description = "Give each bucket its visitors.") @RequestParam @Nullable Boolean seriesVisitors,
            HttpServletRequest request,
            @FromQuery Input<ReportParameters> parameters) {
        AllowedParameters.check(request, "group", "tag", "from", "to", "interval", "tz", "top", "seriesVisitors");
        return ResponseFormat.json(reporter.ofWorkspace(caller, group, tag, query(parameters, top, seriesVisitors)));
    }

    @Operation(summary = "List a link's single clicks, newest first")
    @ApiResponse(
            responseCode = "200",
            content = {@Content(mediaType = "application/json"), @Content(mediaType = "text/csv")})
    @GetMapping("/links/{code}/clicks")
    @Nullable
    ResponseEntity<Page<ClickView>> clicks(
            Caller caller,
            @PathVariable String code,
            @RequestParam @Nullable String domain,
            @RequestParam @Nullable String cursor,
            @RequestParam @Nullable Integer limit,
            HttpServletRequest request,
            HttpServletResponse response,
            @FromQuery Input<ClickParameters> parameters) {
        AllowedParameters.check(request, "domain", "from", "to", "tz", "kind", "format", "cursor", "limit");
        Link link = links.require(caller, requests.key(code, domain));
        ClickParameters asked = parameters.valid();
        if (ResponseFormat.isCsv(asked.format(), request)) {
            CsvWriter csv = CsvWriter.download(response, "clicks-" + link.key().code() + ".csv");
            clicks.writeCsv(List.of(List.of(link)), asked.toFilter(), csv);
            return null;
        }
        return ResponseFormat.json(clicks.page(link, asked.toFilter(), cursor, Page.limit(limit)));
    }

    @Operation(summary = "Export the clicks of the links that match any of the list's filters")
    @ApiResponse(responseCode = "200", content = @Content(mediaType = "text/csv"))
    @GetMapping("/exports/clicks")
    void export(Caller caller, HttpServletResponse response, @FromQuery Input<ExportParameters> parameters) {
        LinkFilter linkFilter = filters.fromQuery(caller.workspaceId(), parameters, CLICK_FILTERS);
        ObjectNode clickFilters = parameters.json().deepCopy().retain(CLICK_FILTERS);
        ClickFilter clickFilter =
                Input.ofJson(clickFilters, ClickParameters.class).valid().toFilter();
        clicks.export(linkFilter, clickFilter, CsvWriter.download(response, "clicks.csv"));
    }

    private StatsQuery query(
            Input<ReportParameters> parameters, @Nullable Integer top, @Nullable Boolean seriesVisitors) {
        return parameters
                .valid()
                .toQuery(clock.instant())
                .withTop(requireNonNullElse(top, StatsQuery.DEFAULT_TOP))
                .withSeriesVisitors(requireNonNullElse(seriesVisitors, false));
    }
}
