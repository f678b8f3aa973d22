package io.linkshard.create.account.audit;

import io.linkshard.create.account.Caller;
import io.linkshard.create.platform.input.FromQuery;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The audit log. No route changes it. */
@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1")
class AuditController {
    private static final String FORMAT = "json (the default), or csv for every entry that matches";

    private final AuditReader log;

    AuditController(AuditReader log) {
        this.log = log;
    }

    @GetMapping("/audit")
    @Operation(summary = "List or export the workspace's audit log, newest first")
    @ApiResponse(
            responseCode = "200",
            content = {@Content(mediaType = "application/json"), @Content(mediaType = "text/csv")})
    @Nullable
    ResponseEntity<Page<AuditEntry>> ofWorkspace(
            Caller caller,
            @RequestParam @Nullable String cursor,
            @RequestParam @Nullable Integer limit,
            @Parameter(description = FORMAT) @RequestParam @Nullable String format,
            @FromQuery Input<AuditFilter> parameters,
            HttpServletResponse response) {
        return answer(log.ofWorkspace(caller, parameters), Keyset.of(cursor, limit), format, response);
    }

    @GetMapping("/admin/audit")
    @Operation(summary = "List or export the whole installation's audit log, newest first")
    @ApiResponse(
            responseCode = "200",
            content = {@Content(mediaType = "application/json"), @Content(mediaType = "text/csv")})
    @Nullable
    ResponseEntity<Page<AuditEntry>> ofInstallation(
            Caller caller,
            @RequestParam @Nullable Long workspaceId,
            @RequestParam @Nullable String cursor,
            @RequestParam @Nullable Integer limit,
            @Parameter(description = FORMAT) @RequestParam @Nullable String format,
            @FromQuery Input<AuditFilter> parameters,
            HttpServletResponse response) {
        return answer(log.ofInstallation(caller, workspaceId, parameters), Keyset.of(cursor, limit), format, response);
    }

    private static @Nullable ResponseEntity<Page<AuditEntry>> answer(
            AuditReader.Selection entries, Keyset from, @Nullable String format, HttpServletResponse response) {
        if (format == null || format.isBlank() || format.equals("json")) {
            return ResponseEntity.ok().contentType(MediaType.APPLICATION_JSON).body(entries.page(from));
        }
        if (!format.equals("csv")) {
            throw ApiException.invalid("format", Message.of("input.one-of", "json, csv"));
        }
        entries.writeCsv(response);
        return null;
    }
}
