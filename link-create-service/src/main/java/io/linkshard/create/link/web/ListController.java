package io.linkshard.create.link.web;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.linkshard.create.account.Caller;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.search.Breakdown;
import io.linkshard.create.link.search.CampaignReport;
import io.linkshard.create.link.search.FilterInput;
import io.linkshard.create.link.search.LinkCounter;
import io.linkshard.create.link.search.LinkFilter;
import io.linkshard.create.link.search.LinkFilters;
import io.linkshard.create.link.search.LinkOrder;
import io.linkshard.create.link.search.LinkSearch;
import io.linkshard.create.link.view.LinkView;
import io.linkshard.create.link.view.LinkViews;
import io.linkshard.create.platform.input.FromQuery;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Page;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@InRole(ServiceRole.API)
class ListController {
    private final LinkFilters filters;
    private final LinkSearch search;
    private final LinkCounter counter;
    private final LinkViews views;

    /** The total is there only if it was asked for. */
    @Schema(name = "LinkPage")
    record LinkList(
            List<LinkView> items,
            @Nullable String nextCursor,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Long total,

            @Schema(description = "False only for a search by words that ran out of time")
            @JsonInclude(JsonInclude.Include.NON_NULL)
            @Nullable
            Boolean totalIsExact) {}

    ListController(LinkFilters filters, LinkSearch search, LinkCounter counter, LinkViews views) {
        this.counter = counter;
        this.filters = filters;
        this.search = search;
        this.views = views;
    }

    @GetMapping("/api/v1/links")
    @Operation(summary = "List and search links")
    LinkList list(
            Caller caller,
            @RequestParam @Nullable String cursor,
            @RequestParam @Nullable Integer limit,
            @Parameter(description = "createdAt, clicks or lastClickAt") @RequestParam @Nullable String sort,
            @Parameter(description = "desc or asc") @RequestParam @Nullable String order,
            @Parameter(description = "True to count the links on all pages") @RequestParam(defaultValue = "false")
                    boolean total,
            @FromQuery Input<FilterInput> parameters) {
        LinkFilter filter = filters.of(caller.workspaceId(), parameters);
        Page<Link> page = search.page(filter, LinkOrder.parse(sort, order), cursor, Page.limit(limit));
        LinkCounter.Count count = total ? counter.count(filter) : null;
        return new LinkList(
                views.of(page.items()),
                page.nextCursor(),
                count == null ? null : count.links(),
                count == null ? null : count.exact());
    }

    @GetMapping("/api/v1/stats/campaign")
    @Operation(summary = "Count the links that match the list's filters, and how many of them were clicked")
    CampaignReport campaign(
            Caller caller,
            @Parameter(description = "utmSource, utmMedium, utmCampaign, tag or group") @RequestParam @Nullable
                    String by,
            @FromQuery Input<FilterInput> parameters) {
        Breakdown breakdown = parameters.parse(
                "by", by == null || by.isBlank() ? null : by, text -> Text.parseChoice(text, Breakdown.class));
        return counter.report(filters.of(caller.workspaceId(), parameters), breakdown);
    }
}
