package io.linkshard.create.analytics.usage;

import io.linkshard.create.account.Caller;
import io.linkshard.create.analytics.report.AllowedParameters;
import io.linkshard.create.analytics.report.ResponseFormat;
import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.input.FromQuery;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Page;
import io.swagger.v3.oas.annotations.Operation;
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
            HttpServletRequest request,
            HttpServletResponse response,
            @FromQuery Input<UsageParameters> parameters) {
        AllowedParameters.check(request, "from", "to", "format");
        UsageParameters asked = parameters.valid();
        MonthRange months = asked.toRange(12, clock.instant());
        if (ResponseFormat.isCsv(asked.format(), request)) {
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
            @RequestParam @Nullable String cursor,
            @RequestParam @Nullable Integer limit,
            HttpServletRequest request,
            HttpServletResponse response,
            @FromQuery Input<UsageParameters> parameters) {
        AllowedParameters.check(request, "from", "to", "format", "cursor", "limit");
        UsageParameters asked = parameters.valid();
        MonthRange months = asked.toRange(1, clock.instant());
        if (ResponseFormat.isCsv(asked.format(), request)) {
            usage.writeCsvOfAll(caller, months, CsvWriter.download(response, "usage.csv"));
            return null;
        }
        return ResponseFormat.json(usage.ofAll(caller, months, cursor, Page.limit(limit)));
    }
}
