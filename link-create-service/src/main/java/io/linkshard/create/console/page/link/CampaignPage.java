package io.linkshard.create.console.page.link;

import io.linkshard.create.account.Caller;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.link.search.Breakdown;
import io.linkshard.create.link.search.CampaignReport;
import io.linkshard.create.link.search.LinkCounter;
import io.linkshard.create.link.search.LinkFilter;
import io.linkshard.create.link.search.LinkFilters;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/** How many of a filter's links were clicked, in all and by UTM field, tag or group. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping("/console/campaign")
class CampaignPage {
    private final LinkFilters filters;
    private final LinkCounter counter;

    CampaignPage(LinkFilters filters, LinkCounter counter) {
        this.filters = filters;
        this.counter = counter;
    }

    @GetMapping
    String show(Caller caller, Ui ui, Model model) {
        Map<String, String> given = LinkListPage.filtersOf(ui);
        LinkFilter filter = filters.of(caller.workspaceId(), given);
        Breakdown by = Stream.of(Breakdown.values())
                .filter(breakdown -> breakdown.label().equals(ui.parameter("by")))
                .findAny()
                .orElse(Breakdown.UTM_SOURCE);
        CampaignReport report = report(filter, by, ui, model);
        model.addAttribute("activeFilters", ActiveFilter.of(given, ui))
                .addAttribute("by", by.label())
                .addAttribute("exact", report.totalIsExact())
                .addAttribute("total", CampaignLine.total(report, given))
                .addAttribute(
                        "lines",
                        report.rows().stream()
                                .map(row -> CampaignLine.of(row, by, given))
                                .toList());
        return "link/campaign";
    }

    /** A breakdown with too many values is refused, and the totals are still worth showing. */
    private CampaignReport report(LinkFilter filter, Breakdown by, Ui ui, Model model) {
        try {
            return counter.report(filter, by);
        } catch (ApiException e) {
            if (e.type() != ErrorType.INVALID_INPUT) {
                throw e;
            }
            model.addAttribute("refusal", ui.explain(e));
            return counter.report(filter, null);
        }
    }
}
