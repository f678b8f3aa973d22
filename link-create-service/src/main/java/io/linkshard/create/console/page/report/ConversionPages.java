package io.linkshard.create.console.page.report;

import io.linkshard.create.account.Caller;
import io.linkshard.create.analytics.conversion.Conversions;
import io.linkshard.create.analytics.report.ConversionList;
import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/** The conversions that a report adds up, one by one. The page and its download take the report's own parameters. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping("/console")
class ConversionPages {
    private static final String OF_WORKSPACE = "/console/analytics/conversions";

    private final ConversionList list;
    private final Conversions conversions;
    private final LinkRequests requests;
    private final LinkReader links;

    ConversionPages(ConversionList list, Conversions conversions, LinkRequests requests, LinkReader links) {
        this.list = list;
        this.conversions = conversions;
        this.requests = requests;
        this.links = links;
    }

    @GetMapping("/analytics/conversions")
    String ofWorkspace(Caller caller, Ui ui, Model model) {
        return show(select(caller, ui), "/console/analytics", ui, model);
    }

    @GetMapping("/links/{code}/conversions")
    String ofLink(Caller caller, @PathVariable String code, Ui ui, Model model) {
        return show(select(caller, code, ui), ui.path(code, null, ""), ui, model);
    }

    @GetMapping("/analytics/conversions.csv")
    void downloadOfWorkspace(Caller caller, Ui ui, HttpServletResponse response) {
        list.writeCsv(select(caller, ui), CsvWriter.download(response, "conversions.csv"));
    }

    @GetMapping("/links/{code}/conversions.csv")
    void downloadOfLink(Caller caller, @PathVariable String code, Ui ui, HttpServletResponse response) {
        list.writeCsv(select(caller, code, ui), CsvWriter.download(response, "conversions.csv"));
    }

    @PostMapping("/analytics/conversions/delete")
    String delete(Caller caller, Submission submission) {
        return submission.attempt(
                submission.back(OF_WORKSPACE),
                "notice.deleted",
                () -> conversions.delete(caller, submission.form().value("id")));
    }

    private String show(ConversionList.Selection selection, String reportPath, Ui ui, Model model) {
        model.addAttribute("page", list.page(selection, ui.parameterOrNull("cursor"), Ui.TABLE_ROWS))
                .addAttribute("filter", selection.filter())
                .addAttribute("reportPage", ui.address().without("cursor").at(reportPath))
                .addAttribute("download", ui.address().without("cursor").at(reportPath + "/conversions.csv"));
        return "conversions/list";
    }

    private ConversionList.Selection select(Caller caller, Ui ui) {
        return list.ofWorkspace(caller.workspaceId(), AnalyticsPage.scope(ui), filter(ui), null);
    }

    private ConversionList.Selection select(Caller caller, String code, Ui ui) {
        return list.ofLink(links.require(caller, requests.key(code, ui.parameterOrNull("domain"))), filter(ui), null);
    }

    private static ClickFilter filter(Ui ui) {
        return ReportRequest.of(ui).query().toClickFilter();
    }
}
