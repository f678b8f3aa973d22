package io.linkshard.create.console.page.link;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.user.Users;
import io.linkshard.create.analytics.report.ClickLog;
import io.linkshard.create.analytics.report.ReportCsv;
import io.linkshard.create.analytics.report.Stats;
import io.linkshard.create.analytics.report.StatsReporter;
import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.console.page.report.ReportModel;
import io.linkshard.create.console.page.report.ReportRequest;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.Revision;
import io.linkshard.create.link.RevisionView;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.link.store.RevisionViews;
import io.linkshard.create.link.view.LinkView;
import io.linkshard.create.link.view.LinkViews;
import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Page;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;

/** One link: its statistics, its history and its downloads. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping(ConsolePaths.LINKS + "/{code}")
class LinkPage {
    private static final int SHOWN = 10;

    private final LinkRequests requests;
    private final LinkReader reader;

    private final LinkViews views;
    private final RevisionViews changes;
    private final StatsReporter statistics;
    private final ClickLog clicks;
    private final Users users;

    LinkPage(
            LinkRequests requests,
            LinkReader reader,
            LinkViews views,
            RevisionViews changes,
            StatsReporter statistics,
            ClickLog clicks,
            Users users) {
        this.requests = requests;
        this.reader = reader;

        this.views = views;
        this.changes = changes;
        this.statistics = statistics;
        this.clicks = clicks;
        this.users = users;
    }

    @GetMapping
    String show(Caller caller, @PathVariable String code, Ui ui, Model model) {
        Link link = require(caller, code, ui);
        LinkView view = views.of(link);
        ReportModel report = ReportModel.of(ui, query -> statistics.ofLink(link, query));
        Page<RevisionView> edits = changes.page(link, ui.parameterOrNull("cursor"), SHOWN);
        LinkDescriber describer = new LinkDescriber(ui, users);
        if (report.whole()) {
            ClickFilter counted = report.request().query().toClickFilter();
            ClickFilter recent = counted.values().isEmpty() ? ClickFilter.CLICKS : counted;
            try {
                model.addAttribute(
                                "clicks", clicks.page(link, recent, null, SHOWN).items())
                        .addAttribute("logFrom", clicks.completeFrom(link, counted));
            } catch (ApiException e) {
                if (e.type() != ErrorType.UNAVAILABLE) {
                    throw e;
                }
                // The click log may be in ClickHouse, and the rest of the page does not need that.
                model.addAttribute("clicksUnavailable", true);
            }
        }

        model.addAttribute("link", view)
                .addAttribute("report", report)
                .addAttribute("variants", report.variants(view.variants()))
                .addAttribute(
                        "splitChangedAt",
                        lastSplitChange(link, report.period().from().toInstant()))
                .addAttribute("facts", describer.facts(view))
                .addAttribute("creator", describer.who(view.createdBy()))
                .addAttribute(
                        "history",
                        new Page<>(edits.items().stream().map(describer::edit).toList(), edits.nextCursor()));
        return "link/page";
    }

    @GetMapping("/report.csv")
    void report(Caller caller, @PathVariable String code, Ui ui, HttpServletResponse response) {
        Link link = require(caller, code, ui);
        Stats stats = statistics.ofLink(link, ReportRequest.of(ui).query());
        ReportCsv.write(
                stats, CsvWriter.download(response, "report-" + link.key().code() + ".csv"));
    }

    @GetMapping("/clicks.csv")
    void clicks(Caller caller, @PathVariable String code, Ui ui, HttpServletResponse response) {
        Link link = require(caller, code, ui);
        clicks.writeCsv(
                List.of(List.of(link)),
                ReportRequest.of(ui).query().toClickFilter(),
                CsvWriter.download(response, "clicks-" + link.key().code() + ".csv"));
    }

    /** When the A/B test was last changed, if that was after the given time. Starting a test changes no split. */
    private @Nullable Instant lastSplitChange(Link link, Instant since) {
        String cursor = null;
        boolean more = !link.options().variants().isEmpty();
        while (more) {
            Page<RevisionView> page = changes.page(link, cursor, SHOWN);
            for (RevisionView change : page.items()) {
                if (change.changedAt().isBefore(since)) {
                    return null;
                }
                Revision.Difference variants = change.fields().get("variants");
                if (variants != null
                        && variants.from() != null
                        && !variants.from().isEmpty()) {
                    return change.changedAt();
                }
            }
            cursor = page.nextCursor();
            more = cursor != null;
        }
        return null;
    }

    private Link require(Caller caller, String code, Ui ui) {
        return reader.require(caller, requests.key(code, ui.parameterOrNull("domain")));
    }
}
