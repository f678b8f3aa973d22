package io.linkshard.create.console.page.settings;

import io.linkshard.create.account.Caller;
import io.linkshard.create.console.form.FormChoices;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.link.group.GroupEditor;
import io.linkshard.create.link.group.GroupPatch;
import io.linkshard.create.link.group.NewGroup;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** A workspace's groups. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping("/console/settings/groups")
class GroupPages {
    private static final String GROUPS = "/console/settings/groups";

    private final GroupEditor groups;
    private final FormChoices choices;

    GroupPages(GroupEditor groups, FormChoices choices) {
        this.groups = groups;
        this.choices = choices;
    }

    @GetMapping
    String list(Caller caller, Ui ui, Model model) {
        model.addAttribute("page", groups.list(caller, ui.parameterOrNull("cursor"), Ui.TABLE_ROWS))
                .addAttribute("domains", choices.domains(caller, ui))
                .addAttribute("openDomains", choices.openDomains(caller));
        return "settings/groups";
    }

    @PostMapping
    String save(Caller caller, Submission submission) {
        String id = submission.form().value("id");
        return submission.attempt(GROUPS, "notice.saved", () -> {
            if (id.isEmpty()) {
                groups.create(caller, submission.request(NewGroup.class));
            } else {
                groups.edit(caller, id, submission.changes(GroupPatch.class));
            }
        });
    }

    @PostMapping("/delete")
    String delete(Caller caller, @RequestParam String id, Submission submission) {
        return submission.attempt(GROUPS, "notice.deleted", () -> groups.delete(caller, id));
    }
}
