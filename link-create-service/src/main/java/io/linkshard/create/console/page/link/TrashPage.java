package io.linkshard.create.console.page.link;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.user.Users;
import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.edit.LinkRestorer;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.search.LinkFilter;
import io.linkshard.create.link.search.LinkFilters;
import io.linkshard.create.link.search.LinkSearch;
import io.linkshard.create.link.view.LinkView;
import io.linkshard.create.link.view.LinkViews;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Page;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;

/** Deleted links, and the way to bring one back. */
@Controller
@InRole(ServiceRole.API)
class TrashPage {
    private static final int PAGE_SIZE = 50;

    private final LinkFilters filters;
    private final LinkSearch search;
    private final LinkViews views;
    private final LinkRequests requests;
    private final LinkRestorer restorer;
    private final Users users;

    TrashPage(
            LinkFilters filters,
            LinkSearch search,
            LinkViews views,
            LinkRequests requests,
            LinkRestorer restorer,
            Users users) {
        this.filters = filters;
        this.search = search;
        this.views = views;
        this.requests = requests;
        this.restorer = restorer;
        this.users = users;
    }

    @GetMapping(ConsolePaths.TRASH)
    String list(Caller caller, Ui ui, Model model) {
        LinkFilter filter = filters.of(caller.workspaceId(), Map.of("status", "deleted", "q", ui.parameter("q")));
        Page<Link> page = search.page(filter, ui.parameterOrNull("cursor"), PAGE_SIZE);
        List<LinkView> links = views.of(page.items());
        LinkDescriber describer = new LinkDescriber(ui, users);
        model.addAttribute("page", new Page<>(links, page.nextCursor()))
                .addAttribute(
                        "names",
                        links.stream()
                                .map(LinkView::deletedBy)
                                .filter(Objects::nonNull)
                                .distinct()
                                .collect(Collectors.toMap(origin -> origin, describer::who)));
        return "link/trash";
    }

    /** Goes on to the link's page, unless the form names another. */
    @PostMapping(ConsolePaths.LINKS + "/{code}/restore")
    String restore(Caller caller, @PathVariable String code, Submission submission) {
        Ui ui = submission.ui();
        String domain = ui.parameterOrNull("domain");
        String back = submission.form().value("back");
        return submission.attempt(ConsolePaths.own(back, ConsolePaths.TRASH), () -> {
            restorer.restore(caller, requests.key(code, domain), "console");
            return submission.done(ConsolePaths.own(back, ui.path(code, domain, "")), ui.text("notice.restored"));
        });
    }
}
