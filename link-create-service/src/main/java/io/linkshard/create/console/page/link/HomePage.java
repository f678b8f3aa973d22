package io.linkshard.create.console.page.link;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.form.Form;
import io.linkshard.create.console.form.FormChoices;
import io.linkshard.create.console.form.LinkForm;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.link.NewLink;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.create.CreateResult;
import io.linkshard.create.link.create.LinkCreator;
import io.linkshard.create.link.idempotency.IdempotencyKeys;
import io.linkshard.create.link.input.LinkInput;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.search.LinkFilters;
import io.linkshard.create.link.search.LinkSearch;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.link.view.LinkView;
import io.linkshard.create.link.view.LinkViews;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.problem.Outages;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;
import tools.jackson.databind.node.ObjectNode;

/** Where links are made. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping(ConsolePaths.HOME)
class HomePage {
    private static final int RECENT = 5;

    private final LinkRequests requests;
    private final LinkCreator creator;
    private final IdempotencyKeys keys;
    private final LinkReader reader;
    private final LinkViews views;
    private final LinkFilters filters;
    private final LinkSearch search;
    private final FormChoices choices;

    HomePage(
            LinkRequests requests,
            LinkCreator creator,
            IdempotencyKeys keys,
            LinkReader reader,
            LinkViews views,
            LinkFilters filters,
            LinkSearch search,
            FormChoices choices) {
        this.requests = requests;
        this.creator = creator;
        this.keys = keys;
        this.reader = reader;
        this.views = views;
        this.filters = filters;
        this.search = search;
        this.choices = choices;
    }

    /** @param made the code of a link that was just made */
    @GetMapping
    String show(
            Caller caller,
            Ui ui,
            Model model,
            @RequestParam @Nullable String made,
            @RequestParam @Nullable String domain) {
        if (!caller.role().includes(Role.EDITOR)) {
            return "redirect:" + ConsolePaths.LINKS;
        }
        if (made != null) {
            reader.find(requests.key(made, domain))
                    .filter(link -> link.workspaceId() == caller.workspaceId() && reader.exists(link))
                    .ifPresent(link -> model.addAttribute("made", views.of(link))
                            .addAttribute("reused", !ui.parameter("reused").isEmpty()));
        }
        return page(
                caller,
                ui,
                LinkForm.blank(ui.zone()).with("once", UUID.randomUUID()).with("url", ui.parameter("url")),
                model);
    }

    @PostMapping
    String create(
            Caller caller, Submission submission, Model model, RedirectAttributes next, HttpServletResponse response) {
        caller.require(Role.EDITOR);
        try {
            CreateResult.Done done = createOnce(caller, submission.form());
            LinkView link = views.of(done);
            next.addAttribute("made", link.code());
            if (done.link().key().domainId() != LinkKey.DEFAULT_DOMAIN) {
                next.addAttribute("domain", link.domain());
            }
            if (done.how() == CreateResult.How.REUSED) {
                next.addAttribute("reused", true);
            }
            return "redirect:" + ConsolePaths.HOME;
        } catch (RuntimeException e) {
            return page(caller, submission.ui(), submission.refused(e, response), model);
        }
    }

    /** A form that is sent twice is one request. One that was changed in between, after going back, is another. */
    private CreateResult.Done createOnce(Caller caller, Form form) {
        Input<LinkInput> input = LinkForm.creation(form);
        ObjectNode body = input.json();
        NewLink request = requests.newLink(caller.workspaceId(), Origin.of(caller, "console"), input);
        String key = "console " + form.value("once") + " " + body.toString().hashCode();
        return creator.create(requireNonNull(keys.open(caller.workspaceId(), key, ConsolePaths.HOME, body)
                .withFixedCodes(new TreeMap<>(Map.of(0, request)))
                .get(0)));
    }

    private String page(Caller caller, Ui ui, Form form, Model model) {
        model.addAttribute("f", form)
                .addAttribute("fields", LinkForm.fields())
                .addAttribute("groups", choices.groups(caller))
                .addAttribute("domains", choices.domainsForNewLink(caller, ui));
        try {
            model.addAttribute(
                    "recent",
                    views.of(search.page(filters.of(caller.workspaceId(), Map.of()), null, RECENT)
                            .items()));
        } catch (RuntimeException e) {
            // A list needs every MySQL server, and making a link needs only one.
            if (!Outages.isOutage(e)) {
                throw e;
            }
        }
        return "home";
    }
}
