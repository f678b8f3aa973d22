package io.linkshard.create.console.page.link;

import io.linkshard.create.account.Caller;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.link.search.LinkFilters;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.transfer.export.LinkExport;
import io.linkshard.create.transfer.spreadsheet.TableFormat;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

/** The workspace's links as a file. The API's own routes take no cookie. */
@Controller
@InRole(ServiceRole.API)
class ExportPages {
    private final LinkFilters filters;
    private final LinkExport links;

    ExportPages(LinkFilters filters, LinkExport links) {
        this.filters = filters;
        this.links = links;
    }

    @GetMapping("/console/exports/links")
    void links(Caller caller, Ui ui, HttpServletResponse response) {
        links.send(
                caller,
                filters.of(caller.workspaceId(), LinkListPage.filtersOf(ui)),
                TableFormat.of(ui.parameter("format")),
                response);
    }
}
