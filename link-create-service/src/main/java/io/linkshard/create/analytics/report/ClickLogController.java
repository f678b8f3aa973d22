package io.linkshard.create.analytics.report;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.account.Caller;
import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.analytics.store.ValueFilters;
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
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The routes of the click log. */
@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1")
class ClickLogController {
    /** On a file, what {@link ClickPage#completeFrom} is on a page. */
    private static final String COMPLETE_FROM = "Complete-From";

    private static final List<String> OF_LINK =
            List.of("domain", "from", "to", "tz", "kind", "format", "cursor", "limit");
    private static final List<String> OF_REPORT =
            List.of("group", "tag", "import", "domain", "from", "to", "interval", "tz", "kind");
    private static final List<String> OF_EXPORT = Stream.concat(
                    Stream.of("from", "to", "tz", "kind"), LinkFilters.NAMES.stream())
            .toList();

    private final LinkRequests requests;
    private final LinkReader links;
    private final LinkFilters filters;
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

    record KindParameter(ClickFilter.@Nullable Kind kind) {}

    ClickLogController(LinkRequests requests, LinkReader links, LinkFilters filters, ClickLog clicks, Clock clock) {
        this.requests = requests;
        this.links = links;
        this.filters = filters;
        this.clicks = clicks;
        this.clock = clock;
    }

    @Operation(summary = "List a link's single clicks, newest first")
    @ApiResponse(
            responseCode = "200",
            content = {@Content(mediaType = "application/json"), @Content(mediaType = "text/csv")})
    @Filterable
    @GetMapping("/links/{code}/clicks")
    @Nullable
    ResponseEntity<ClickPage> ofLink(
            Caller caller,
            @PathVariable String code,
            @RequestParam @Nullable String domain,
            @RequestParam @Nullable String cursor,
            @RequestParam @Nullable Integer limit,
            HttpServletRequest request,
            HttpServletResponse response,
            @FromQuery(partial = true) Input<ClickParameters> parameters) {
        ValueFilters values = AllowedParameters.checkWithFilters(request, OF_LINK);
        Link link = links.require(caller, requests.key(code, domain));
        ClickParameters asked = parameters.valid();
        ClickFilter filter = asked.toFilter().withValues(values);
        Instant completeFrom = clicks.completeFrom(link, filter);
        if (ResponseFormat.isCsv(asked.format(), request)) {
            CsvWriter csv = download(response, "clicks-" + link.key().code() + ".csv", completeFrom);
            clicks.writeCsv(List.of(List.of(link)), filter, csv);
            return null;
        }
        Page<ClickView> page = clicks.page(link, filter, cursor, Page.limit(limit));
        return ResponseFormat.json(new ClickPage(page.items(), page.nextCursor(), completeFrom));
    }

    @Operation(summary = "Export the very clicks that a report with the same parameters counts")
    @ApiResponse(responseCode = "200", content = @Content(mediaType = "text/csv"))
    @Filterable
    @GetMapping("/stats/clicks")
    void ofReport(
            Caller caller,
            HttpServletRequest request,
            HttpServletResponse response,
            @FromQuery(partial = true) Input<ScopeParameters> part,
            @FromQuery(partial = true) Input<ReportParameters> range,
            @FromQuery(partial = true) Input<KindParameter> kind) {
        ValueFilters values = AllowedParameters.checkWithFilters(request, OF_REPORT);
        ReportScope scope = part.valid().toScope();
        ClickFilter filter = range.valid()
                .toQuery(clock.instant())
                .withFilters(values)
                .toClickFilter()
                .withKind(requireNonNullElse(kind.valid().kind(), ClickFilter.Kind.CLICK));
        Instant completeFrom = clicks.completeFrom(caller.workspaceId(), scope, filter);
        clicks.export(caller.workspaceId(), scope, filter, download(response, "clicks.csv", completeFrom));
    }

    @Operation(summary = "Export the clicks of the links that match any of the list's filters")
    @ApiResponse(responseCode = "200", content = @Content(mediaType = "text/csv"))
    @Filterable
    @GetMapping("/exports/clicks")
    void export(
            Caller caller,
            HttpServletRequest request,
            HttpServletResponse response,
            @FromQuery(partial = true) Input<ExportParameters> parameters) {
        ValueFilters values = AllowedParameters.checkWithFilters(request, OF_EXPORT);
        // The list has UTM filters too. Here they ask about the visit, as they do in a report.
        LinkFilter linkFilter = filters.of(
                caller.workspaceId(),
                LinkFilters.NAMES.stream()
                        .filter(name -> request.getParameter(name) != null && !ValueFilters.NAMES.contains(name))
                        .collect(Collectors.toMap(name -> name, request::getParameter)));
        ExportParameters asked = parameters.valid();
        ClickFilter filter = new ClickParameters(asked.from(), asked.to(), asked.tz(), asked.kind(), null)
                .toFilter()
                .withValues(values);
        Instant completeFrom = clicks.completeFrom(caller.workspaceId(), ReportScope.ALL, filter);
        clicks.export(linkFilter, filter, download(response, "clicks.csv", completeFrom));
    }

    private static CsvWriter download(HttpServletResponse response, String name, @Nullable Instant completeFrom) {
        if (completeFrom != null) {
            response.setHeader(COMPLETE_FROM, completeFrom.toString());
        }
        return CsvWriter.download(response, name);
    }
}
