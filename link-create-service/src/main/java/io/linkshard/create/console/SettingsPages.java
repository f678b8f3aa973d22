package io.linkshard.create.console;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.apikey.ApiKeys;
import io.linkshard.create.account.apikey.NewKey;
import io.linkshard.create.account.workspace.MemberRole;
import io.linkshard.create.account.workspace.Members;
import io.linkshard.create.account.workspace.NewMember;
import io.linkshard.create.account.workspace.WorkspaceName;
import io.linkshard.create.account.workspace.Workspaces;
import io.linkshard.create.analytics.usage.MonthRange;
import io.linkshard.create.analytics.usage.Usage;
import io.linkshard.create.link.group.GroupEditor;
import io.linkshard.create.link.group.GroupPatch;
import io.linkshard.create.link.group.NewGroup;
import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.shortdomain.DomainRegistry;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import tools.jackson.databind.node.ObjectNode;

/** A workspace's own settings. The application classes check the caller's role. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping("/console/settings")
class SettingsPages {
    private static final String GROUPS = "/console/settings/groups";
    private static final String KEYS = "/console/settings/keys";
    private static final String MEMBERS = "/console/settings/members";
    private static final String WORKSPACE = "/console/settings/workspace";
    private static final int PAGE = 50;

    private final GroupEditor groups;
    private final ApiKeys keys;
    private final Members members;
    private final DomainRegistry domains;
    private final Workspaces workspaces;
    private final Usage usage;
    private final Pickers pickers;

    SettingsPages(
            GroupEditor groups,
            ApiKeys keys,
            Members members,
            DomainRegistry domains,
            Workspaces workspaces,
            Usage usage,
            Pickers pickers) {
        this.groups = groups;
        this.keys = keys;
        this.members = members;
        this.domains = domains;
        this.workspaces = workspaces;
        this.usage = usage;
        this.pickers = pickers;
    }

    static Keyset page(Ui ui) {
        return Keyset.of(ui.parameterOrNull("cursor"), PAGE);
    }

    @GetMapping("/groups")
    String groups(Caller caller, Ui ui, Model model) {
        model.addAttribute("page", groups.list(caller, ui.parameterOrNull("cursor"), PAGE))
                .addAttribute("domains", pickers.domains(caller, ui));
        return "settings/groups";
    }

    @PostMapping("/groups")
    String saveGroup(Caller caller, Post post) {
        Form form = post.form();
        ObjectNode body = form.json("name", "domain", "strategy").set("length", form.number("length"));
        return post.attempt(GROUPS, "notice.saved", () -> {
            if (form.any("id")) {
                groups.edit(caller, form.value("id"), Input.ofJson(body, GroupPatch.class));
            } else {
                groups.create(caller, Input.ofJson(body, NewGroup.class));
            }
        });
    }

    @PostMapping("/groups/delete")
    String deleteGroup(Caller caller, Post post) {
        return post.attempt(
                GROUPS,
                "notice.deleted",
                () -> groups.delete(caller, post.form().value("id")));
    }

    @GetMapping("/keys")
    String keys(Caller caller, Ui ui, Model model) {
        model.addAttribute("page", keys.list(caller, page(ui)));
        return "settings/keys";
    }

    /** Answers without a redirect, so that the secret is never stored in the session. */
    @PostMapping("/keys")
    String createKey(Caller caller, Post post, Model model) {
        Form form = post.form();
        ObjectNode body = form.json("name", "role")
                .put("expiresAt", form.instant("expiresAt", post.ui().zone()));
        return post.attempt(KEYS, () -> {
            model.addAttribute("made", keys.create(caller, Input.ofJson(body, NewKey.class)));
            return keys(caller, post.ui(), model);
        });
    }

    @PostMapping("/keys/revoke")
    String revokeKey(Caller caller, @RequestParam long id, Post post) {
        return post.attempt(KEYS, "keys.revoked", () -> keys.revoke(caller, id));
    }

    @GetMapping("/members")
    String members(Caller caller, Ui ui, Model model) {
        model.addAttribute("page", members.list(caller, page(ui)));
        return "settings/members";
    }

    @PostMapping("/members")
    String addMember(Caller caller, Post post) {
        return post.attempt(
                MEMBERS,
                "notice.added",
                () -> members.add(caller, Input.ofJson(post.form().json("username", "role"), NewMember.class)));
    }

    @PostMapping("/members/role")
    String changeRole(Caller caller, @RequestParam String username, Post post) {
        return post.attempt(
                MEMBERS,
                "notice.saved",
                () -> members.update(caller, username, Input.ofJson(post.form().json("role"), MemberRole.class)));
    }

    @PostMapping("/members/remove")
    String removeMember(Caller caller, @RequestParam String username, Post post) {
        return post.attempt(MEMBERS, "notice.removed", () -> members.remove(caller, username));
    }

    @GetMapping("/domains")
    String domains(Caller caller, Ui ui, Model model) {
        model.addAttribute("page", domains.list(caller, page(ui)));
        return "settings/domains";
    }

    @GetMapping("/workspace")
    String workspace(Caller caller, Ui ui, Model model) {
        model.addAttribute("usage", usage.ofWorkspace(caller, lastYear(ui)))
                .addAttribute("workspace", workspaces.current(caller));
        return "settings/workspace";
    }

    @PostMapping("/workspace")
    String rename(Caller caller, Post post) {
        return post.attempt(
                WORKSPACE,
                "notice.saved",
                () -> workspaces.rename(caller, Input.ofJson(post.form().json("name"), WorkspaceName.class)));
    }

    @GetMapping("/usage.csv")
    void usage(Caller caller, Ui ui, HttpServletResponse response) {
        usage.writeCsv(caller, lastYear(ui), CsvWriter.download(response, "usage.csv"));
    }

    private static MonthRange lastYear(Ui ui) {
        return MonthRange.parse(null, null, 12, ui.now());
    }
}
