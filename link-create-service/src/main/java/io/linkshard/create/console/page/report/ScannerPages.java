package io.linkshard.create.console.page.report;

import io.linkshard.create.account.Caller;
import io.linkshard.create.analytics.report.Interval;
import io.linkshard.create.analytics.report.Stats;
import io.linkshard.create.analytics.report.StatsQuery;
import io.linkshard.create.analytics.report.StatsReporter;
import io.linkshard.create.analytics.scanner.NewReclassification;
import io.linkshard.create.analytics.scanner.Reclassification;
import io.linkshard.create.analytics.scanner.Reclassifications;
import io.linkshard.create.analytics.scanner.ScannerCheck;
import io.linkshard.create.analytics.scanner.ScannerCheck.ScannerCheckSetting;
import io.linkshard.create.console.form.Form;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import java.time.temporal.ChronoUnit;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import tools.jackson.databind.node.ObjectNode;

/** What a workspace's reports have set apart and why, and the means to correct it. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping(ScannerPages.SCANNERS)
class ScannerPages {
    static final String SCANNERS = "/console/scanners";

    private static final int NETWORKS = 20;
    private static final int JOBS = 10;

    private final StatsReporter statistics;
    private final Reclassifications reclassifications;
    private final ScannerCheck check;

    ScannerPages(StatsReporter statistics, Reclassifications reclassifications, ScannerCheck check) {
        this.statistics = statistics;
        this.reclassifications = reclassifications;
        this.check = check;
    }

    /** The parameter {@code network} fills in the form, to count that network's bots as clicks. */
    @GetMapping
    String show(Caller caller, Ui ui, Model model) {
        // First, so that a page which shows a job as done also shows all of its moves.
        Page<Reclassification> jobs = reclassifications.list(caller, Keyset.of(ui.parameterOrNull("cursor"), JOBS));
        ReportPeriod period = ReportPeriod.of(ui);
        StatsQuery query = new StatsQuery(
                period.from().toInstant(), period.to().toInstant(), Interval.MONTH, ui.zone(), NETWORKS, false);
        Stats stats = statistics.ofWorkspace(caller, null, null, query);
        Form form = ui.form("reclassify")
                .with("network", ui.parameterOrNull("network"))
                .with("kind", ui.parameterOrNull("network") == null ? "bot" : "click")
                .with("from", period.from().toLocalDateTime())
                .with(
                        "to",
                        period.to()
                                .plusSeconds(59)
                                .truncatedTo(ChronoUnit.MINUTES)
                                .toLocalDateTime());
        model.addAttribute("period", period)
                .addAttribute("stats", stats)
                .addAttribute("reclassify", form)
                .addAttribute("page", jobs)
                .addAttribute("running", jobs.items().stream().anyMatch(job -> job.finishedAt() == null))
                .addAttribute("enabled", check.get(caller).enabled());
        return "scanners";
    }

    @PostMapping("/reclassify")
    String reclassify(Caller caller, Submission submission) {
        Form form = submission.form();
        ObjectNode request = form.json("network", "kind", "reason")
                .put("from", form.instant("from", submission.ui().zone()))
                .put("to", form.instant("to", submission.ui().zone()));
        return submission.attempt(
                submission.back(SCANNERS),
                "scanners.started",
                () -> reclassifications.start(caller, Input.ofJson(request, NewReclassification.class)));
    }

    @PostMapping("/check")
    String setCheck(Caller caller, Submission submission) {
        return submission.attempt(
                submission.back(SCANNERS),
                "notice.saved",
                () -> check.set(
                        caller, Input.ofJsonOrText(submission.form().json("enabled"), ScannerCheckSetting.class)));
    }
}
