package io.linkshard.create.console.page.settings;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.invitation.Invitations;
import io.linkshard.create.account.invitation.NewInvitation;
import io.linkshard.create.account.workspace.MemberRole;
import io.linkshard.create.account.workspace.Members;
import io.linkshard.create.account.workspace.NewMember;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.ConsoleUrl;
import io.linkshard.create.platform.web.Keyset;
import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** A workspace's members and invitations. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping("/console/settings/members")
class MemberPages {
    private static final String MEMBERS = "/console/settings/members";

    private final Members members;
    private final Invitations invitations;
    private final ConsoleUrl consoleUrl;

    MemberPages(Members members, Invitations invitations, ConsoleUrl consoleUrl) {
        this.members = members;
        this.invitations = invitations;
        this.consoleUrl = consoleUrl;
    }

    @GetMapping
    String list(Caller caller, Ui ui, Model model) {
        model.addAttribute("page", members.list(caller, ui.keyset()))
                .addAttribute("byMail", invitations.byMail())
                .addAttribute(
                        "invitations",
                        caller.role() == Role.OWNER
                                ? invitations.list(caller, Keyset.FIRST).items()
                                : List.of());
        return "settings/members";
    }

    @PostMapping
    String add(Caller caller, Submission submission) {
        return submission.attempt(
                MEMBERS, "notice.added", () -> members.add(caller, submission.request(NewMember.class)));
    }

    /** Answers without a redirect, so that the link is never stored in the session. */
    @PostMapping(params = "_form=invite")
    String invite(Caller caller, Submission submission, Model model) {
        Ui ui = submission.ui();
        return submission.attempt(MEMBERS, () -> {
            model.addAttribute(
                    "made",
                    invitations.create(
                            caller, submission.request(NewInvitation.class), consoleUrl.of(ui.request()), ui.locale()));
            return list(caller, ui, model);
        });
    }

    @PostMapping("/invitations/revoke")
    String revoke(Caller caller, @RequestParam long id, Submission submission) {
        return submission.attempt(MEMBERS, "notice.removed", () -> invitations.revoke(caller, id));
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
