package io.linkshard.create.console.page.link;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.form.Form;
import io.linkshard.create.console.form.FormChoices;
import io.linkshard.create.console.form.LinkForm;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.edit.LinkEditor;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.link.store.RevisionViews;
import io.linkshard.create.link.view.LinkView;
import io.linkshard.create.link.view.LinkViews;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import jakarta.servlet.http.HttpServletResponse;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/** The form that edits a link. It saves only what the user changed, and never over an edit that they have not seen. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping(ConsolePaths.LINKS + "/{code}/edit")
class LinkEditPage {
    private final LinkRequests requests;
    private final LinkReader reader;
    private final LinkEditor editor;
    private final LinkViews views;

    private final RevisionViews changes;
    private final FormChoices choices;

    private static final class EditedMeanwhileException extends RuntimeException {}

    LinkEditPage(
            LinkRequests requests,
            LinkReader reader,
            LinkEditor editor,
            LinkViews views,
            RevisionViews changes,
            FormChoices choices) {

        this.requests = requests;
        this.reader = reader;
        this.editor = editor;
        this.views = views;
        this.changes = changes;

        this.choices = choices;
    }

    @GetMapping
    String show(Caller caller, @PathVariable String code, Ui ui, Model model) {
        LinkView link = views.of(require(caller, code, ui));
        return page(caller, link, LinkForm.of(link, ui.zone()), model);
    }

    @PostMapping
    String save(
            Caller caller,
            @PathVariable String code,
            Submission submission,
            Model model,
            HttpServletResponse response) {
        Ui ui = submission.ui();
        Form form = submission.form();
        Link link = require(caller, code, ui);
        LinkView view = views.of(link);
        try {
            UnaryOperator<Link> patch = requests.patch(caller.workspaceId(), LinkForm.patch(view, form));
            editor.edit(link, Origin.of(caller, "console"), current -> {
                Link edited = patch.apply(current);
                if (!edited.equals(current)
                        && changes.editedSince(current, form.number("version").asLong(0))) {
                    throw new EditedMeanwhileException();
                }
                return LinkForm.requireDestinationInUse(current, edited);
            });
            return submission.done(ui.path(view.code(), view.domain(), ""), ui.text("notice.saved"));
        } catch (EditedMeanwhileException e) {
            response.setStatus(HttpServletResponse.SC_CONFLICT);
            LinkView current = views.of(require(caller, code, ui));
            return page(caller, current, withBothEdits(form, current, ui), model);
        } catch (RuntimeException e) {
            return page(caller, view, submission.refused(e, response), model);
        }
    }

    private static Form withBothEdits(Form form, LinkView current, Ui ui) {
        Form theirs = LinkForm.of(current, LinkForm.zone(form));
        String fields = form.changedElsewhere(theirs).stream()
                .filter(field -> !field.equals("version"))
                .map(field -> ui.textOr("field." + field, field))
                .collect(Collectors.joining(", "));
        return form.reappliedTo(theirs)
                .refuse(
                        new ApiException(
                                ErrorType.CONFLICT,
                                fields.isEmpty()
                                        ? Message.of("console.edit-conflict")
                                        : Message.of("console.edit-conflict-in", fields)),
                        ui);
    }

    private Link require(Caller caller, String code, Ui ui) {
        return reader.require(caller.require(Role.EDITOR), requests.key(code, ui.parameterOrNull("domain")));
    }

    private String page(Caller caller, LinkView link, Form form, Model model) {
        model.addAttribute("link", link)
                .addAttribute("f", form)
                .addAttribute("fields", LinkForm.fields())
                .addAttribute("groups", choices.groups(caller));
        return "link/edit";
    }
}
