package io.linkshard.create.console.page.report;

import io.linkshard.create.account.Caller;
import io.linkshard.create.analytics.report.ClickLog;
import io.linkshard.create.analytics.report.ReportCsv;
import io.linkshard.create.analytics.report.ReportScope;
import io.linkshard.create.analytics.report.Stats;
import io.linkshard.create.analytics.report.StatsQuery;
import io.linkshard.create.analytics.report.StatsReporter;
import io.linkshard.create.console.form.FormChoices;
import io.linkshard.create.console.page.PageAddress;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/** The statistics of the whole workspace, or of a group, tag, import or domain in it. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping("/console/analytics")
class AnalyticsPage {
    private static final List<String> SCOPES = List.of("group", "tag", "import", "domain");

    private final StatsReporter statistics;
    private final ClickLog clicks;
    private final FormChoices choices;

    AnalyticsPage(StatsReporter statistics, ClickLog clicks, FormChoices choices) {
        this.statistics = statistics;
        this.clicks = clicks;
        this.choices = choices;
    }

    @GetMapping
    String show(Caller caller, Ui ui, Model model) {
        ReportScope scope = scope(ui);
        boolean summed =
                scope.importId() == null && scope.domain() == null && (scope.group() == null || scope.tag() == null);
        ReportRequest request = ReportRequest.of(ui);
        ReportModel report = ReportModel.of(ui, request, summed, query -> stats(caller, ui, query));
        if (report.whole()) {
            model.addAttribute(
                    "logFrom",
                    clicks.completeFrom(
                            caller.workspaceId(), scope, request.query().toClickFilter()));
        }
        model.addAttribute("report", report)
                .addAttribute("groups", choices.groups(caller))
                .addAttribute("share", shareForm(ui));
        return "analytics";
    }

    @GetMapping("/report.csv")
    void report(Caller caller, Ui ui, HttpServletResponse response) {
        Stats stats = stats(caller, ui, ReportRequest.of(ui).query());
        ReportCsv.write(stats, CsvWriter.download(response, "report.csv"));
    }

    @GetMapping("/clicks.csv")
    void clicks(Caller caller, Ui ui, HttpServletResponse response) {
        clicks.export(
                caller.workspaceId(),
                scope(ui),
                ReportRequest.of(ui).query().toClickFilter(),
                CsvWriter.download(response, "clicks.csv"));
    }

    private Stats stats(Caller caller, Ui ui, StatsQuery query) {
        return statistics.ofWorkspace(caller.workspaceId(), scope(ui), query);
    }

    static ReportScope scope(Ui ui) {
        return new ReportScope(
                ui.parameterOrNull("group"), ui.parameterOrNull("tag"), importId(ui), ui.parameterOrNull("domain"));
    }

    private static @Nullable Long importId(Ui ui) {
        String id = ui.parameterOrNull("import");
        if (id != null && !id.matches("\\d{1,18}")) {
            throw ApiException.invalid("import", Message.of("search.not-an-import"));
        }
        return id == null ? null : Long.valueOf(id);
    }

    /** A share is of one thing. For any other report the form asks which, so that nobody shares more than they saw. */
    private static PageAddress shareForm(Ui ui) {
        List<PageAddress.Field> scope = ui.address().fields().stream()
                .filter(field -> SCOPES.contains(field.name()))
                .toList();
        boolean shareable = scope.size() == 1 && !scope.get(0).name().equals("domain");
        return new PageAddress(SharePages.PATH, shareable ? scope : List.of()).with("new", "true");
    }
}
