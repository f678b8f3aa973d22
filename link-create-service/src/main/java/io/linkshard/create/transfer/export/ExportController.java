package io.linkshard.create.transfer.export;

import io.linkshard.create.account.Caller;
import io.linkshard.create.link.search.FilterInput;
import io.linkshard.create.link.search.LinkFilters;
import io.linkshard.create.platform.input.FromQuery;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.transfer.spreadsheet.TableFormat;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Links as a file. */
@RestController
@InRole(ServiceRole.API)
class ExportController {
    private final LinkExport export;
    private final LinkFilters filters;

    ExportController(LinkExport export, LinkFilters filters) {
        this.export = export;
        this.filters = filters;
    }

    @GetMapping("/api/v1/exports/links")
    @Operation(summary = "Download the links that match the list's filters")
    @ApiResponse(
            responseCode = "200",
            content = {@Content(mediaType = "text/csv"), @Content(mediaType = TableFormat.XLSX_TYPE)})
    void links(
            Caller caller,
            HttpServletResponse response,
            @FromQuery Input<FilterInput> parameters,
            @Parameter(description = "csv (the default) or xlsx") @RequestParam @Nullable String format) {

        export.send(caller, filters.of(caller.workspaceId(), parameters), TableFormat.of(format), response);
    }
}
