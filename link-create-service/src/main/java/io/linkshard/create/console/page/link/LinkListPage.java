package io.linkshard.create.console.page.link;

import io.linkshard.create.account.Caller;
import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.form.FormChoices;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.bulk.BulkEdits;
import io.linkshard.create.link.search.LinkCounter;
import io.linkshard.create.link.search.LinkFilters;
import io.linkshard.create.link.search.LinkOrder;
import io.linkshard.create.link.search.LinkSearch;
import io.linkshard.create.link.view.LinkViews;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Page;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;

/** The list of links. {@link SelectionPages} changes those that are ticked or all that match. */
@Controller
@InRole(ServiceRole.API)
class LinkListPage {
    private static final int PAGE_SIZE = 50;
    private static final int RECENT_BULK_EDITS = 10;

    private final LinkFilters filters;
    private final LinkSearch search;
    private final LinkCounter counter;
    private final LinkViews views;
    private final BulkEdits bulkEdits;
    private final FormChoices choices;

    LinkListPage(
            LinkFilters filters,
            LinkSearch search,
            LinkCounter counter,
            LinkViews views,
            BulkEdits bulkEdits,
            FormChoices choices) {
        this.filters = filters;
        this.search = search;
        this.counter = counter;
        this.views = views;
        this.bulkEdits = bulkEdits;
        this.choices = choices;
    }

    /** The list's filters among the request's parameters. */
    static Map<String, String> filtersOf(Ui ui) {
        return LinkFilters.NAMES.stream()
                .filter(name -> ui.parameterOrNull(name) != null)
                .collect(Collectors.toMap(name -> name, ui::parameter));
    }

    @GetMapping(ConsolePaths.LINKS)
    String list(Caller caller, Ui ui, Model model) {
        if (ui.parameter("status").equals("deleted")) {
            return "redirect:" + ui.at(ConsolePaths.TRASH);
        }
        Map<String, String> given = filtersOf(ui);
        Page<Link> page =
                search.page(filters.of(caller.workspaceId(), given), order(ui), ui.parameterOrNull("cursor"), rows(ui));
        model.addAttribute("page", new Page<>(views.of(page.items()), page.nextCursor()))
                .addAttribute("filters", given)
                .addAttribute("activeFilters", ActiveFilter.of(given, ui))
                .addAttribute("groups", choices.groups(caller))
                .addAttribute(
                        "bulkEdits",
                        bulkEdits.list(caller, null, RECENT_BULK_EDITS).items().stream()
                                .filter(edit -> edit.finishedAt() == null)
                                .toList());
        return "link/list";
    }

    /** Counting can take seconds, so the list is shown first and asks for this. */
    @GetMapping("/console/totals")
    String total(Caller caller, Ui ui, Model model) {
        model.addAttribute("count", counter.count(filters.of(caller.workspaceId(), filtersOf(ui))));
        return "link/total";
    }

    /** One select chooses both the API's sort and its order, as in {@code clicks-asc}. */
    private static LinkOrder order(Ui ui) {
        String[] halves = ui.parameter("sort").split("-", 2);
        return LinkOrder.parse(halves[0], halves.length == 2 ? halves[1] : null);
    }

    /** After "Show more" the address says how many links were shown, so that coming back shows them again. */
    private static int rows(Ui ui) {
        String shown = ui.parameter("shown");
        return shown.matches("\\d{1,9}")
                ? Math.max(PAGE_SIZE, Math.min(Page.MAX_LIMIT, Integer.parseInt(shown)))
                : PAGE_SIZE;
    }
}
