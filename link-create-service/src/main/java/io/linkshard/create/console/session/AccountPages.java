package io.linkshard.create.console.session;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.user.EmailChange;
import io.linkshard.create.account.user.PasswordChange;
import io.linkshard.create.account.user.SignIns;
import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;

/** A user's own password, e-mail address and sessions. */
@Controller
@InRole(ServiceRole.API)
class AccountPages {
    private final SignIns signIns;
    private final Sessions sessions;
    private final OwnSessions ownSessions;
    private final WaysIn ways;

    AccountPages(SignIns signIns, Sessions sessions, OwnSessions ownSessions, WaysIn ways) {
        this.signIns = signIns;
        this.sessions = sessions;
        this.ownSessions = ownSessions;
        this.ways = ways;
    }

    @GetMapping(ConsolePaths.ACCOUNT)
    String show(Caller caller, Model model, HttpServletRequest request) {
        model.addAttribute("ways", ways).addAttribute("browsers", ownSessions.list(caller, request));
        return "account";
    }

    @PostMapping(ConsolePaths.ACCOUNT)
    String changePassword(
            Caller caller, Submission submission, HttpServletRequest request, HttpServletResponse response) {
        return submission.attempt(
                ConsolePaths.ACCOUNT,
                "account.changed",
                () -> sessions.renew(
                        signIns.changePassword(caller, submission.request(PasswordChange.class)),
                        caller,
                        request,
                        response));
    }

    @PostMapping(ConsolePaths.ACCOUNT + "/email")
    String changeEmail(Caller caller, Submission submission) {
        return submission.attempt(
                ConsolePaths.ACCOUNT,
                "notice.saved",
                () -> signIns.changeEmail(caller, submission.request(EmailChange.class)));
    }

    @PostMapping(ConsolePaths.ACCOUNT + "/sessions/end")
    String endSessions(Caller caller, Submission submission, HttpServletRequest request) {
        return submission.attempt(
                ConsolePaths.ACCOUNT + "#sessions",
                "sessions.ended",
                () -> ownSessions.end(caller, submission.form().value("session"), request));
    }
}
