package io.linkshard.create.console.page.admin;

import io.linkshard.create.account.Caller;
import io.linkshard.create.admin.abuse.Bans;
import io.linkshard.create.admin.abuse.NewLinkBan;
import io.linkshard.create.admin.abuse.NewUserBan;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Keyset;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** Bans of links and users, for administrators. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping("/console/admin/bans")
class BanAdminPages {
    private static final String BANS = "/console/admin/bans";
    private static final String BANNED_USERS = BANS + "?kind=users";

    private final Bans bans;

    BanAdminPages(Bans bans) {
        this.bans = bans;
    }

    @GetMapping
    String list(Caller caller, Ui ui, Model model) {
        boolean ofUsers = ui.parameter("kind").equals("users");
        Keyset from = ui.keyset();
        model.addAttribute("page", ofUsers ? bans.users(caller, from) : bans.links(caller, from))
                .addAttribute("ofUsers", ofUsers);
        return "admin/bans";
    }

    @PostMapping("/links")
    String banLink(Caller caller, Submission submission) {
        return submission.attempt(
                BANS, "status.banned", () -> bans.banLink(caller, submission.request(NewLinkBan.class)));
    }

    @PostMapping("/links/lift")
    String unbanLink(Caller caller, @RequestParam String code, @RequestParam String domain, Submission submission) {
        return submission.attempt(BANS, "bans.lifted", () -> bans.unbanLink(caller, code, domain));
    }

    @PostMapping("/users")
    String banUser(Caller caller, Submission submission) {
        return submission.attempt(
                BANNED_USERS, "status.banned", () -> bans.banUser(caller, submission.request(NewUserBan.class)));
    }

    @PostMapping("/users/lift")
    String unbanUser(Caller caller, @RequestParam String username, Submission submission) {
        return submission.attempt(BANNED_USERS, "bans.lifted", () -> bans.unbanUser(caller, username));
    }
}
