package io.linkshard.create.transfer.imports;

import io.linkshard.create.account.Caller;
import io.linkshard.create.platform.input.FromQuery;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.transfer.spreadsheet.TableFormat;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/**
 * The API's import routes. An {@code Input<ImportQuery>} parameter only describes the options: {@link Upload} reads
 * them, because they may also be fields of a multipart form.
 */
@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1/imports")
class ImportController {
    private final Imports imports;

    ImportController(Imports imports) {
        this.imports = imports;
    }

    @PostMapping
    @Operation(summary = "Import links from a spreadsheet, a list, or another shortener's export")
    @RequestBody(
            content = {
                @Content(mediaType = "text/csv"),
                @Content(mediaType = "application/octet-stream"),
                @Content(mediaType = "multipart/form-data")
            })
    @ApiResponse(responseCode = "202")
    ResponseEntity<ImportView> start(
            Caller caller,
            HttpServletRequest request,
            @RequestHeader("Idempotency-Key") @Nullable String idempotencyKey,
            @FromQuery Input<ImportQuery> parameters) {
        ImportView view = imports.start(caller, request, idempotencyKey);
        return ResponseEntity.accepted()
                .header(HttpHeaders.LOCATION, "/api/v1/imports/" + view.id())
                .body(view);
    }

    @PostMapping("/preview")
    @Operation(summary = "See how a file would be read")
    @RequestBody(
            content = {
                @Content(mediaType = "text/csv"),
                @Content(mediaType = "application/octet-stream"),
                @Content(mediaType = "multipart/form-data")
            })
    ImportPreview preview(Caller caller, HttpServletRequest request, @FromQuery Input<ImportQuery> parameters) {
        return imports.preview(caller, request);
    }

    @GetMapping
    @Operation(summary = "List imports")
    Page<ImportView> list(Caller caller, @RequestParam @Nullable String cursor, @RequestParam @Nullable Integer limit) {
        return imports.list(caller, cursor, limit);
    }

    @GetMapping("/{id}")
    @Operation(summary = "Read an import's progress and errors")
    ImportView read(Caller caller, @PathVariable long id) {
        return imports.get(caller, id);
    }

    @PostMapping("/{id}/cancel")
    @Operation(summary = "Cancel an import")
    ImportView cancel(Caller caller, @PathVariable long id) {
        return imports.cancel(caller, id);
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Erase an import's stored rows and result; its links stay")
    void delete(Caller caller, @PathVariable long id) {
        imports.delete(caller, id);
    }

    @GetMapping("/{id}/result")
    @Operation(summary = "Download an import's rows with their short links")
    @ApiResponse(
            responseCode = "200",
            content = {@Content(mediaType = "text/csv"), @Content(mediaType = TableFormat.XLSX_TYPE)})
    void result(
            Caller caller,
            @PathVariable long id,
            @Parameter(description = "csv (the default) or xlsx") @RequestParam @Nullable String format,
            HttpServletResponse response) {
        imports.sendResult(caller, id, TableFormat.of(format), response);
    }
}
