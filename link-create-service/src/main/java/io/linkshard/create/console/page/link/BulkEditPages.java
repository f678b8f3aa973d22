package io.linkshard.create.console.page.link;

import io.linkshard.create.account.Caller;
import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.page.ErrorPages;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.link.bulk.BulkEditView;
import io.linkshard.create.link.bulk.BulkEdits;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Page;
import java.util.Objects;
import java.util.stream.Collectors;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/** The progress and the result of changes to many links, and their Stop and Undo. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping(ConsolePaths.BULK_EDITS)
public class BulkEditPages {
    private static final int PAGE_SIZE = 20;

    private final BulkEdits bulkEdits;

    BulkEditPages(BulkEdits bulkEdits) {
        this.bulkEdits = bulkEdits;
    }

    /** @param back the page to return to */
    public static String address(BulkEditView edit, String back) {
        return address(edit.id(), "", back);
    }

    static String undoAddress(BulkEditView edit, String back) {
        return address(edit.id(), "/undo", back);
    }

    @GetMapping
    String list(Caller caller, Ui ui, Model model) {
        Page<BulkEditView> page = bulkEdits.list(caller, ui.parameterOrNull("cursor"), PAGE_SIZE);
        model.addAttribute("page", page)
                .addAttribute(
                        "undoneIds",
                        page.items().stream()
                                .filter(edit -> edit.state().equals("done"))
                                .map(BulkEditView::undoes)
                                .filter(Objects::nonNull)
                                .collect(Collectors.toSet()));
        return "link/bulk-edits";
    }

    @GetMapping("/{id}")
    String show(Caller caller, @PathVariable long id, Ui ui, Model model) {
        model.addAttribute("edit", bulkEdits.get(caller, id)).addAttribute("back", back(ui));
        return ErrorPages.fromScript(ui.request()) ? "link/progress" : "link/bulk-edit";
    }

    @PostMapping("/{id}/cancel")
    String cancel(Caller caller, @PathVariable long id, Submission submission) {
        return submission.attempt(
                address(id, "", back(submission.ui())), "notice.stopped", () -> bulkEdits.cancel(caller, id));
    }

    @PostMapping("/{id}/undo")
    String undo(Caller caller, @PathVariable long id, Submission submission) {
        String back = back(submission.ui());
        return submission.attempt(address(id, "", back), () -> "redirect:" + address(bulkEdits.undo(caller, id), back));
    }

    private static String address(long id, String under, String back) {
        return ConsolePaths.BULK_EDITS + "/" + id + under
                + (back.equals(ConsolePaths.LINKS) ? "" : "?back=" + ConsolePaths.encode(back));
    }

    private static String back(Ui ui) {
        return ConsolePaths.own(ui.parameter("back"), ConsolePaths.LINKS);
    }
}
