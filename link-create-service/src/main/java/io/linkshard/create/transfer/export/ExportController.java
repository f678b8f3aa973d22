package io.linkshard.create.transfer.export;

import io.linkshard.create.account.Caller;
import io.linkshard.create.link.search.FilterInput;
import io.linkshard.create.link.search.LinkFilters;
import io.linkshard.create.platform.openapi.Doc;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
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
    @Doc(value = "Download the links that match the list's filters", query = FilterInput.class, produces = "text/csv")
    void links(Caller caller, HttpServletRequest request, HttpServletResponse response) {
        export.send(caller, filters.fromQuery(caller.workspaceId(), request), response);
    }
}
