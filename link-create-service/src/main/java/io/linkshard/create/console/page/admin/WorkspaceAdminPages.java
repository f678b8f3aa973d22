package io.linkshard.create.console.page.admin;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.apikey.ApiKeys;
import io.linkshard.create.account.apikey.KeyPatch;
import io.linkshard.create.account.workspace.Members;
import io.linkshard.create.account.workspace.NewMember;
import io.linkshard.create.account.workspace.NewWorkspace;
import io.linkshard.create.account.workspace.WorkspacePatch;
import io.linkshard.create.account.workspace.Workspaces;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Keyset;
import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseBody;

/** The installation's workspaces with their quotas, members and keys, for administrators. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping("/console/admin/workspaces")
class WorkspaceAdminPages {
    private static final String WORKSPACES = "/console/admin/workspaces";
    private static final int SUGGESTIONS = 20;

    private final Workspaces workspaces;
    private final Members members;
    private final ApiKeys keys;

    WorkspaceAdminPages(Workspaces workspaces, Members members, ApiKeys keys) {
        this.workspaces = workspaces;
        this.members = members;
        this.keys = keys;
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

    /** As {@link Workspaces#resolve} takes them. */
    @GetMapping("/suggestions")
    @ResponseBody
    List<String> suggestions(Caller caller, Ui ui) {
        return workspaces.list(caller, ui.parameterOrNull("q"), Keyset.of(null, SUGGESTIONS)).items().stream()
                .map(workspace -> workspace.name() + " #" + workspace.id())
                .toList();
    }

    @GetMapping("/{id}")
    String members(Caller caller, @PathVariable long id, Ui ui, Model model) {
        model.addAttribute("workspace", workspaces.get(caller, id))
                .addAttribute("part", "members")
                .addAttribute("page", members.listOf(caller, id, ui.keyset()));
        return "admin/workspace";
    }

    @GetMapping("/{id}/keys")
    String keys(Caller caller, @PathVariable long id, Ui ui, Model model) {
        model.addAttribute("workspace", workspaces.get(caller, id))
                .addAttribute("part", "keys")
                .addAttribute("page", keys.listOf(caller, id, ui.keyset()));
        return "admin/workspace";
    }

    @PostMapping("/{id}/promote")
    String promote(Caller caller, @PathVariable long id, @RequestParam String username, Submission submission) {
        return submission.attempt(
                submission.back(WORKSPACES),
                "notice.saved",
                () -> members.addTo(caller, id, Input.of(new NewMember(username, Role.OWNER))));
    }

    @PostMapping("/keys/edit")
    String editKey(Caller caller, @RequestParam long id, Submission submission) {
        return submission.attempt(
                submission.back(WORKSPACES),
                "notice.saved",
                () -> keys.update(caller.requireAdmin(), id, submission.changes(KeyPatch.class)));
    }
}
