package io.linkshard.create.link.web;

import io.linkshard.create.account.Caller;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.search.FilterInput;
import io.linkshard.create.link.search.LinkFilter;
import io.linkshard.create.link.search.LinkFilters;
import io.linkshard.create.link.search.LinkSearch;
import io.linkshard.create.link.view.LinkView;
import io.linkshard.create.link.view.LinkViews;
import io.linkshard.create.platform.input.FromQuery;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Page;
import io.swagger.v3.oas.annotations.Operation;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@InRole(ServiceRole.API)
class ListController {
    private final LinkFilters filters;
    private final LinkSearch search;
    private final LinkViews views;

    ListController(LinkFilters filters, LinkSearch search, LinkViews views) {
        this.filters = filters;
        this.search = search;
        this.views = views;
    }

    @GetMapping("/api/v1/links")
    @Operation(summary = "List and search links, newest first")
    Page<LinkView> list(
            Caller caller,
            @RequestParam @Nullable String cursor,
            @RequestParam @Nullable Integer limit,
            @FromQuery Input<FilterInput> parameters) {
        LinkFilter filter = filters.of(caller.workspaceId(), parameters);
        Page<Link> page = search.page(filter, cursor, Page.limit(limit));
        return new Page<>(views.of(page.items()), page.nextCursor());
    }
}
