package io.linkshard.create.console.session;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.SignIn;
import io.linkshard.create.account.invitation.Invitation;
import io.linkshard.create.account.invitation.Invitations;
import io.linkshard.create.account.invitation.InvitedUser;
import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.form.Form;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/** Accepting an invitation, with a new account or with the one that is signed in. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping(Invitations.PATH + "{token}")
class InvitationPages {
    private final Invitations invitations;
    private final Sessions sessions;
    private final WaysIn ways;

    InvitationPages(Invitations invitations, Sessions sessions, WaysIn ways) {
        this.invitations = invitations;
        this.sessions = sessions;
        this.ways = ways;
    }

    @GetMapping
    String show(
            @PathVariable String token, Ui ui, Model model, HttpServletRequest request, HttpServletResponse response) {
        try {
            Invitation invitation = invitations.find(token, sessions.client(request));
            model.addAttribute("invitation", invitation)
                    .addAttribute("ways", ways)
                    .addAttribute("f", new Form("user").with("email", invitation.email()));
            return "invitation";
        } catch (ApiException e) {
            return DeadEnd.show(e, ui, model, response);
        }
    }

    @PostMapping
    String register(
            @PathVariable String token,
            Submission submission,
            Model model,
            HttpServletRequest request,
            HttpServletResponse response) {
        try {
            SignIn user =
                    invitations.acceptAsNewUser(token, submission.request(InvitedUser.class), sessions.client(request));
            sessions.begin(user, request, response);
            return "redirect:" + ConsolePaths.HOME;
        } catch (ApiException e) {
            Form refused = submission.refused(e, response).withoutPasswords();
            String page = show(token, submission.ui(), model, request, response);
            model.addAttribute("f", refused);
            return page;
        }
    }

    @PostMapping("/join")
    String join(
            Caller caller,
            @PathVariable String token,
            Ui ui,
            Model model,
            HttpServletRequest request,
            HttpServletResponse response) {
        try {
            sessions.enter(caller, invitations.accept(caller, token), request);
            return "redirect:" + ConsolePaths.HOME;
        } catch (ApiException e) {
            return DeadEnd.show(e, ui, model, response);
        }
    }
}
