package io.linkshard.create.linkapi;

import io.linkshard.create.account.Caller;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkView;
import io.linkshard.create.link.LinkViews;
import io.linkshard.create.openapi.Doc;
import io.linkshard.create.role.InRole;
import io.linkshard.create.role.ServiceRole;
import io.linkshard.create.search.FilterFields;
import io.linkshard.create.search.LinkFilter;
import io.linkshard.create.search.LinkFilters;
import io.linkshard.create.search.LinkSearch;
import io.linkshard.create.web.Page;
import jakarta.servlet.http.HttpServletRequest;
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
    @Doc(value = "List and search links, newest first", query = FilterFields.class)
    Page<LinkView> list(
            Caller caller,
            @RequestParam @Nullable String cursor,
            @RequestParam @Nullable Integer limit,
            HttpServletRequest request) {
        LinkFilter filter = filters.fromQuery(caller.workspaceId(), request, "cursor", "limit");
        Page<Link> page = search.page(filter, cursor, Page.limit(limit));
        return new Page<>(views.of(page.items()), page.nextCursor());
    }
}
