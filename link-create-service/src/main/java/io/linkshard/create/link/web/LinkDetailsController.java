package io.linkshard.create.link.web;

import io.linkshard.create.account.Caller;
import io.linkshard.create.link.RevisionView;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.link.store.RevisionViews;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Page;
import io.swagger.v3.oas.annotations.Operation;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** What can be had of a link besides itself. */
@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1/links/{code}")
class LinkDetailsController {
    private final LinkRequests requests;
    private final LinkReader reader;
    private final RevisionViews changes;

    LinkDetailsController(LinkRequests requests, LinkReader reader, RevisionViews changes) {
        this.requests = requests;
        this.reader = reader;
        this.changes = changes;
    }

    @GetMapping("/changes")
    @Operation(summary = "List a link's edits, newest first")
    Page<RevisionView> changes(
            Caller caller,
            @PathVariable String code,
            @RequestParam @Nullable String domain,
            @RequestParam @Nullable String cursor,
            @RequestParam @Nullable Integer limit) {
        return changes.page(reader.require(caller, requests.key(code, domain)), cursor, Page.limit(limit));
    }
}
