package io.linkshard.create.analytics.usage;

import io.linkshard.create.account.Caller;
import io.linkshard.create.analytics.report.ReportParameterParser;
import io.linkshard.create.analytics.report.ResponseFormat;
import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.input.FromQuery;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Page;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Clock;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Usage by month, to bill from. */
@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1")
class UsageController {
    private final Usage usage;
    private final Clock clock;

    record Sending(@Nullable ResponseFormat format) {}

    UsageController(Usage usage, Clock clock) {
        this.usage = usage;
        this.clock = clock;
    }

    @Operation(summary = "Read the workspace's usage by month")
    @ApiResponse(
            responseCode = "200",
            content = {@Content(mediaType = "application/json"), @Content(mediaType = "text/csv")})
    @GetMapping("/usage")
    @Nullable
    ResponseEntity<Page<Usage.Row>> ofWorkspace(
            Caller caller,
            @Parameter(description = "The first month, such as 2030-01.") @RequestParam @Nullable String from,
            @Parameter(description = "The last month.") @RequestParam @Nullable String to,
            HttpServletRequest request,
            HttpServletResponse response,
            @FromQuery Input<Sending> parameters) {
        ReportParameterParser.allow(request, "from to format");
        MonthRange months = MonthRange.parse(from, to, 12, clock.instant());
        if (ResponseFormat.isCsv(request)) {
            usage.writeCsv(caller, months, CsvWriter.download(response, "usage.csv"));
            return null;
        }
        return ResponseFormat.json(new Page<>(usage.ofWorkspace(caller, months), null));
    }

    @Operation(summary = "List every workspace's usage by month")
    @ApiResponse(
            responseCode = "200",
            content = {@Content(mediaType = "application/json"), @Content(mediaType = "text/csv")})
    @GetMapping("/admin/usage")
    @Nullable
    ResponseEntity<Page<Usage.Row>> ofAll(
            Caller caller,
            @Parameter(description = "The first month, such as 2030-01.") @RequestParam @Nullable String from,
            @Parameter(description = "The last month.") @RequestParam @Nullable String to,
            @RequestParam @Nullable String cursor,
            @RequestParam @Nullable Integer limit,
            HttpServletRequest request,
            HttpServletResponse response,
            @FromQuery Input<Sending> parameters) {
        ReportParameterParser.allow(request, "from to format cursor limit");
        MonthRange months = MonthRange.parse(from, to, 1, clock.instant());
        if (ResponseFormat.isCsv(request)) {
            usage.writeCsvOfAll(caller, months, CsvWriter.download(response, "usage.csv"));
            return null;
        }
        return ResponseFormat.json(usage.ofAll(caller, months, cursor, Page.limit(limit)));
    }
}
