package io.linkshard.create.console.page.link;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.form.Form;
import io.linkshard.create.console.form.LinkForm;
import io.linkshard.create.console.form.SelectionForm;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.bulk.BulkEditView;
import io.linkshard.create.link.bulk.BulkEdits;
import io.linkshard.create.link.bulk.NewBulkEdit;
import io.linkshard.create.link.bulk.TagChanges;
import io.linkshard.create.link.edit.LinkDeleter;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.qr.QrCodes;
import io.linkshard.create.link.search.LinkCounter;
import io.linkshard.create.link.search.LinkFilters;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.shortdomain.Domains;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/**
 * Changes many links. Ticked ones are changed at once. "All that match" first leads to a page that names the filter and
 * the count as the server has them, and then becomes a job.
 */
@Controller
@InRole(ServiceRole.API)
@RequestMapping("/console/selection")
class SelectionPages {
    private static final String CONFIRM = "/console/selection/confirm";

    private final LinkFilters filters;
    private final LinkCounter counter;
    private final LinkRequests requests;
    private final LinkReader reader;
    private final LinkDeleter deleter;
    private final BulkEdits bulkEdits;
    private final Domains domains;
    private final QrCodes qrCodes;

    SelectionPages(
            LinkFilters filters,
            LinkCounter counter,
            LinkRequests requests,
            LinkReader reader,
            LinkDeleter deleter,
            BulkEdits bulkEdits,
            Domains domains,
            QrCodes qrCodes) {
        this.qrCodes = qrCodes;
        this.filters = filters;
        this.counter = counter;
        this.requests = requests;
        this.reader = reader;
        this.deleter = deleter;
        this.bulkEdits = bulkEdits;
        this.domains = domains;
    }

    @PostMapping
    String change(Caller caller, Submission submission) {
        caller.require(Role.EDITOR);
        SelectionForm selection =
                new SelectionForm(submission.form(), submission.ui().zone());
        return submission.attempt(selection.back(), () -> {
            if (selection.allMatching()) {
                check(caller, selection);
                return "redirect:" + CONFIRM + "?" + ConsolePaths.query(selection.inputs());
            }
            List<Link> links = ticked(caller, selection);
            return selection.deletes() && links.size() == 1
                    ? deleteOne(caller, links.get(0), selection, submission)
                    : changeTicked(caller, links, selection, submission);
        });
    }

    @GetMapping("/confirm")
    String confirmation(Caller caller, Ui ui, Model model) {
        SelectionForm selection = new SelectionForm(Form.of(ui.request().getParameterMap()), ui.zone());
        check(caller.require(Role.EDITOR), selection);
        model.addAttribute("action", selection.action())
                .addAttribute("filter", ActiveFilter.of(selection.filter(), ui))
                .addAttribute(
                        "changes",
                        selection.allChanges().properties().stream()
                                .filter(field -> !field.getValue().isBoolean())
                                .map(field -> LinkDescriber.fact(ui, field.getKey(), field.getValue()))
                                .toList())
                .addAttribute("count", count(caller, selection))
                .addAttribute("inputs", selection.inputs())
                .addAttribute("back", selection.back());
        return "link/confirm";
    }

    /** If more links match than the page said, it asks again, but only once: links may be arriving all the time. */
    @PostMapping("/confirm")
    String confirm(Caller caller, Submission submission) {
        caller.require(Role.EDITOR);
        Form form = submission.form();
        SelectionForm selection = new SelectionForm(form, submission.ui().zone());
        return submission.attempt(selection.back(), () -> {
            LinkCounter.Count now = count(caller, selection);
            if (now.exact() && now.links() > form.number("count").asLong(0) && !form.any("again")) {
                return "redirect:" + CONFIRM + "?again=true&" + ConsolePaths.query(selection.inputs());
            }
            return "redirect:"
                    + BulkEditPages.address(
                            bulkEdits.start(caller, Input.ofJson(selection.bulkEdit(), NewBulkEdit.class)),
                            selection.back());
        });
    }

    @PostMapping("/qr")
    void qrCodes(Caller caller, Submission submission, HttpServletResponse response) {
        List<Link> links = ticked(
                caller, new SelectionForm(submission.form(), submission.ui().zone()));
        qrCodes.sendZip(
                caller,
                links.stream().map(Link::key).toList(),
                QrPages.style(submission.ui()),
                submission.ui().request(),
                response);
    }

    private String deleteOne(Caller caller, Link link, SelectionForm selection, Submission submission) {
        Ui ui = submission.ui();
        deleter.delete(caller, link, "console", UnaryOperator.identity());
        return submission.done(
                selection.back().startsWith(ConsolePaths.LINKS + "/") ? ConsolePaths.LINKS : selection.back(),
                ui.text("notice.links-deleted", 1),
                ui.path(
                        link.key().code().value(),
                        domains.byId(link.key().domainId()).host(),
                        "/restore"));
    }

    private String changeTicked(Caller caller, List<Link> links, SelectionForm selection, Submission submission) {
        Ui ui = submission.ui();
        String notice = selection.deletes() ? "notice.links-deleted" : "notice.links-changed";
        if (links.isEmpty()) {
            return submission.done(selection.back(), ui.text(notice, 0));
        }
        BulkEditView result = selection.deletes()
                ? bulkEdits.delete(caller, links)
                : bulkEdits.applyTo(caller, links, edit(caller, selection));
        if (result.failed() > 0 || result.failure() != null) {
            return "redirect:" + BulkEditPages.address(result, selection.back());
        }
        return result.changed() == 0
                ? submission.done(selection.back(), ui.text(notice, 0))
                : submission.done(
                        selection.back(),
                        ui.text(notice, result.changed()),
                        BulkEditPages.undoAddress(result, selection.back()));
    }

    private UnaryOperator<Link> edit(Caller caller, SelectionForm selection) {
        UnaryOperator<Link> patch = requests.patch(caller.workspaceId(), selection.patch());
        UnaryOperator<Link> tags = TagChanges.parse(selection.tagChanges());
        return link -> tags.apply(LinkForm.requireDestinationInUse(link, patch.apply(link)));
    }

    /** Before the confirmation, so that an error is shown at its input. */
    private void check(Caller caller, SelectionForm selection) {
        var unusedFilter = filters.of(caller.workspaceId(), selection.filter());
        var unusedEdit = edit(caller, selection);
    }

    private LinkCounter.Count count(Caller caller, SelectionForm selection) {
        return counter.count(filters.of(caller.workspaceId(), selection.filter()));
    }

    /** A link that is gone by now, or is not the caller's, is left out. */
    private List<Link> ticked(Caller caller, SelectionForm selection) {
        List<LinkKey> keys = selection.ticked().stream()
                .map(name -> requests.key(name.getValue(), name.getKey()))
                .toList();
        return reader.findAll(keys).values().stream()
                .filter(link -> link.workspaceId() == caller.workspaceId() && reader.exists(link))
                .toList();
    }
}
