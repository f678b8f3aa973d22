package io.linkshard.create.link.bulk;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Page;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1/bulk-edits")
public class BulkEditController {
    private final BulkEdits edits;

    BulkEditController(BulkEdits edits) {
        this.edits = edits;
    }

    @PostMapping
    @Operation(summary = "Change or delete every link that a filter finds")
    @ApiResponse(responseCode = "202")
    ResponseEntity<BulkEditView> start(Caller caller, HttpServletRequest request, Input<NewBulkEdit> input) {
        caller.require(Role.EDITOR);
        ObjectNode body = input.json();
        if (request.getQueryString() != null && !request.getQueryString().isEmpty()) {
            addQueryAsFilter(request, body);
        }
        return accepted(edits.start(caller, input));
    }

    @GetMapping
    @Operation(summary = "List bulk edits, newest first")
    Page<BulkEditView> list(
            Caller caller, @RequestParam @Nullable String cursor, @RequestParam @Nullable Integer limit) {
        return edits.list(caller, cursor, Page.limit(limit));
    }

    @GetMapping("/{id}")
    @Operation(summary = "See how far a bulk edit has come")
    BulkEditView read(Caller caller, @PathVariable long id) {
        return edits.get(caller, id);
    }

    @PostMapping("/{id}/cancel")
    @Operation(summary = "Stop a bulk edit")
    BulkEditView cancel(Caller caller, @PathVariable long id) {
        return edits.cancel(caller, id);
    }

    @PostMapping("/{id}/undo")
    @Operation(summary = "Reverse a bulk edit, but for the links that were edited since")
    @ApiResponse(responseCode = "202")
    ResponseEntity<BulkEditView> undo(Caller caller, @PathVariable long id) {
        return accepted(edits.undo(caller, id));
    }

    /** The answer to any request that starts a bulk edit. */
    public static ResponseEntity<BulkEditView> accepted(BulkEditView edit) {
        return ResponseEntity.accepted()
                .location(URI.create("/api/v1/bulk-edits/" + edit.id()))
                .body(edit);
    }

    /** So that the query string of a list or an export serves as it is. */
    private static void addQueryAsFilter(HttpServletRequest request, ObjectNode body) {
        if (body.has("filter")) {
            throw ApiException.invalid("filter", Message.of("bulk.filter-twice"));
        }
        ObjectNode filter = body.putObject("filter");
        request.getParameterMap().forEach((name, values) -> {
            if (values.length > 1) {
                throw ApiException.invalid(Text.abbreviate(name, 100), Message.of("input.repeated"));
            }
            filter.put(name, values[0]);
        });
    }
}
