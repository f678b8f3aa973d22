package io.linkshard.create.transfer.imports;

import io.linkshard.create.account.Caller;
import io.linkshard.create.platform.openapi.Doc;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Page;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Files in, and the same files out with their short links. */
@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1/imports")
class ImportController {
    private final Imports imports;

    ImportController(Imports imports) {
        this.imports = imports;
    }

    @PostMapping
    @Doc(
            value = "Import links from a CSV, TSV, xlsx or text file",
            query = ImportQuery.class,
            consumes = {"text/csv", "application/octet-stream", "multipart/form-data"},
            status = 202)
    ResponseEntity<ImportView> start(
            Caller caller,
            HttpServletRequest request,
            @RequestHeader("Idempotency-Key") @Nullable String idempotencyKey) {
        ImportView view = imports.start(caller, request, idempotencyKey);
        return ResponseEntity.accepted()
                .header(HttpHeaders.LOCATION, "/api/v1/imports/" + view.id())
                .body(view);
    }

    @PostMapping("/preview")
    @Doc(
            value = "See how a file would be read",
            query = ImportQuery.class,
            consumes = {"text/csv", "application/octet-stream", "multipart/form-data"})
    Inspection preview(Caller caller, HttpServletRequest request) {
        return imports.inspect(caller, request);
    }

    @GetMapping
    @Doc("List imports")
    Page<ImportView> list(Caller caller, @RequestParam @Nullable String cursor, @RequestParam @Nullable Integer limit) {
        return imports.list(caller, cursor, limit);
    }

    @GetMapping("/{id}")
    @Doc("Read an import's progress and errors")
    ImportView read(Caller caller, @PathVariable long id) {
        return imports.get(caller, id);
    }

    @PostMapping("/{id}/cancel")
    @Doc("Cancel an import")
    ImportView cancel(Caller caller, @PathVariable long id) {
        return imports.cancel(caller, id);
    }

    @GetMapping("/{id}/result")
    @Doc(value = "Download an import's rows with their short links", produces = "text/csv")
    void result(Caller caller, @PathVariable long id, HttpServletResponse response) {
        imports.sendResult(caller, id, response);
    }
}
