package io.linkshard.create.console.page.settings;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.workspace.MemberRole;
import io.linkshard.create.account.workspace.Members;
import io.linkshard.create.account.workspace.NewMember;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** A workspace's members. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping("/console/settings/members")
class MemberPages {
    private static final String MEMBERS = "/console/settings/members";

    private final Members members;

    MemberPages(Members members) {
        this.members = members;
    }

    @GetMapping
    String list(Caller caller, Ui ui, Model model) {
        model.addAttribute("page", members.list(caller, ui.keyset()));
        return "settings/members";
    }

    @PostMapping
    String add(Caller caller, Submission submission) {
        return submission.attempt(
                MEMBERS, "notice.added", () -> members.add(caller, submission.request(NewMember.class)));
    }

    @PostMapping("/role")
    String changeRole(Caller caller, @RequestParam String username, Submission submission) {
        return submission.attempt(MEMBERS, "notice.saved", () -> {
            Input<MemberRole> change = submission.changes(MemberRole.class);
            if (change.has("role")) {
                members.update(caller, username, change);
            }
        });
    }

    @PostMapping("/remove")
    String remove(Caller caller, @RequestParam String username, Submission submission) {
        return submission.attempt(MEMBERS, "notice.removed", () -> members.remove(caller, username));
    }
}
