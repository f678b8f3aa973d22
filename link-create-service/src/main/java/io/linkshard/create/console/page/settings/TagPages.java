package io.linkshard.create.console.page.settings;

import io.linkshard.create.account.Caller;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.console.page.link.BulkEditPages;
import io.linkshard.create.link.bulk.TagEdits;
import io.linkshard.create.link.search.Tags;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseBody;

/** A workspace's tags. Renaming or deleting one is a bulk edit, whose page offers Undo. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping("/console/settings/tags")
class TagPages {
    private static final int SUGGESTIONS = 20;
    private static final String TAGS = "/console/settings/tags";

    private final Tags tags;
    private final TagEdits edits;

    TagPages(Tags tags, TagEdits edits) {
        this.tags = tags;
        this.edits = edits;
    }

    @GetMapping
    String list(Caller caller, Ui ui, Model model) {
        model.addAttribute("page", tags.list(caller.workspaceId(), ui.parameterOrNull("cursor"), Ui.TABLE_ROWS));
        return "settings/tags";
    }

    @GetMapping("/suggestions")
    @ResponseBody
    List<String> suggestions(Caller caller, Ui ui) {
        return tags.suggest(caller.workspaceId(), ui.parameter("prefix").strip(), SUGGESTIONS);
    }

    @PostMapping("/rename")
    String rename(Caller caller, @RequestParam String tag, Submission submission) {
        String back = submission.back(TAGS);
        return submission.attempt(
                back,
                () -> "redirect:"
                        + BulkEditPages.address(
                                edits.rename(caller, tag, submission.request(TagEdits.TagName.class)), back));
    }

    @PostMapping("/delete")
    String delete(Caller caller, @RequestParam String tag, Submission submission) {
        String back = submission.back(TAGS);
        return submission.attempt(back, () -> "redirect:" + BulkEditPages.address(edits.delete(caller, tag), back));
    }
}
