package io.linkshard.create.export;

import io.linkshard.create.account.Caller;
import io.linkshard.create.openapi.Doc;
import io.linkshard.create.role.InRole;
import io.linkshard.create.role.ServiceRole;
import io.linkshard.create.search.FilterFields;
import io.linkshard.create.search.LinkFilters;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.web.bind.annotation.GetMapping;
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
    @Doc(value = "Download the links that match the list's filters", query = FilterFields.class, produces = "text/csv")
    void links(Caller caller, HttpServletRequest request, HttpServletResponse response) {
        export.send(caller, filters.fromQuery(caller.workspaceId(), request), response);
    }
}
