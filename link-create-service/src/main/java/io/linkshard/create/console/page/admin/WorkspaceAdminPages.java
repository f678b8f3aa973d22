package io.linkshard.create.console.page.admin;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.workspace.NewWorkspace;
import io.linkshard.create.account.workspace.WorkspacePatch;
import io.linkshard.create.account.workspace.Workspaces;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** The installation's workspaces and their quotas, for administrators. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping("/console/admin/workspaces")
class WorkspaceAdminPages {
    private static final String WORKSPACES = "/console/admin/workspaces";

    private final Workspaces workspaces;

    WorkspaceAdminPages(Workspaces workspaces) {
        this.workspaces = workspaces;
    }

    @GetMapping
    String list(Caller caller, Ui ui, Model model) {
        model.addAttribute("page", workspaces.list(caller, ui.parameterOrNull("q"), ui.keyset()));
        return "admin/workspaces";
    }

    @PostMapping
    String create(Caller caller, Submission submission) {
        return submission.attempt(
                WORKSPACES, "notice.added", () -> workspaces.create(caller, submission.request(NewWorkspace.class)));
    }

    @PostMapping("/edit")
    String edit(Caller caller, @RequestParam long id, Submission submission) {
        String newOwner = submission.form().text("username");
        return submission.attempt(
                submission.back(WORKSPACES),
                "notice.saved",
                () -> workspaces.update(caller, id, submission.changes(WorkspacePatch.class), newOwner));
    }
}
