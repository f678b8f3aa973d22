package io.linkshard.create.console.page.admin;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.apikey.ApiKeys;
import io.linkshard.create.account.user.NewUser;
import io.linkshard.create.account.user.PasswordResets;
import io.linkshard.create.account.user.SecondFactors;
import io.linkshard.create.account.user.UserPatch;
import io.linkshard.create.account.user.Users;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.ConsoleUrl;
import io.linkshard.create.platform.web.Keyset;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** The installation's users, for administrators. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping("/console/admin/users")
class UserAdminPages {
    private static final String USERS = "/console/admin/users";

    private final Users users;
    private final ApiKeys keys;
    private final PasswordResets resets;
    private final SecondFactors factors;
    private final ConsoleUrl consoleUrl;

    UserAdminPages(Users users, ApiKeys keys, PasswordResets resets, SecondFactors factors, ConsoleUrl consoleUrl) {
        this.users = users;
        this.keys = keys;
        this.resets = resets;
        this.factors = factors;
        this.consoleUrl = consoleUrl;
    }

    @GetMapping
    String list(Caller caller, Ui ui, Model model) {
        model.addAttribute("page", users.list(caller, ui.parameterOrNull("q"), false, ui.keyset()));
        return "admin/users";
    }

    /** The new user's first key would be shown to nobody, so it is revoked at once. */
    @PostMapping
    String create(Caller caller, Submission submission) {
        return submission.attempt(USERS, "notice.added", () -> {
            Users.Created user = users.create(caller, submission.request(NewUser.class));
            keys.listOf(caller, user.workspaceId(), Keyset.FIRST).items().forEach(key -> keys.revoke(caller, key.id()));
        });
    }

    @PostMapping("/edit")
    String edit(Caller caller, @RequestParam String username, Submission submission) {
        return submission.attempt(
                submission.back(USERS),
                "notice.saved",
                () -> users.update(caller, username, submission.changes(UserPatch.class)));
    }

    /** Answers without a redirect, so that the link is never stored in the session. */
    @PostMapping(params = "reset")
    String createResetLink(Caller caller, @RequestParam String reset, Submission submission, Model model) {
        Ui ui = submission.ui();
        return submission.attempt(submission.back(USERS), () -> {
            model.addAttribute("made", resets.create(caller, reset, consoleUrl.of(ui.request())))
                    .addAttribute("madeFor", reset);
            return list(caller, ui, model);
        });
    }

    @PostMapping("/second-factor/remove")
    String removeSecondFactor(Caller caller, @RequestParam String username, Submission submission) {
        return submission.attempt(submission.back(USERS), "factor.removed", () -> factors.reset(caller, username));
    }
}
