package io.linkshard.create.console.page.report;

import io.linkshard.create.account.Caller;
import io.linkshard.create.analytics.report.Stats;
import io.linkshard.create.analytics.report.StatsQuery;
import io.linkshard.create.analytics.report.StatsReporter;
import io.linkshard.create.console.form.FormChoices;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/** The statistics of the whole workspace, or of one group or tag. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping("/console/analytics")
class AnalyticsPage {
    private final StatsReporter statistics;
    private final FormChoices choices;

    AnalyticsPage(StatsReporter statistics, FormChoices choices) {
        this.statistics = statistics;
        this.choices = choices;
    }

    @GetMapping
    String show(Caller caller, Ui ui, Model model) {
        model.addAttribute("report", ReportModel.of(ui, query -> stats(caller, ui, query)))
                .addAttribute("groups", choices.groups(caller));
        return "analytics";
    }

    @GetMapping("/report.csv")
    void report(Caller caller, Ui ui, HttpServletResponse response) {
        Stats stats = stats(caller, ui, ReportPeriod.of(ui).query().withTop(StatsQuery.MAX_TOP));
        ReportModel.write(stats, CsvWriter.download(response, "report.csv"));
    }

    private Stats stats(Caller caller, Ui ui, StatsQuery query) {
        return statistics.ofWorkspace(caller, ui.parameterOrNull("group"), ui.parameterOrNull("tag"), query);
    }
}
