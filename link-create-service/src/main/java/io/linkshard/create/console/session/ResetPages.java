package io.linkshard.create.console.session;

import io.linkshard.create.account.user.NewPassword;
import io.linkshard.create.account.user.PasswordResets;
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

/** Asking for a reset link, and choosing a password with one. Nobody is signed in, so nothing is kept in a session. */
@Controller
@InRole(ServiceRole.API)
class ResetPages {
    private final PasswordResets resets;
    private final Sessions sessions;

    ResetPages(PasswordResets resets, Sessions sessions) {
        this.resets = resets;
        this.sessions = sessions;
    }

    @GetMapping(ConsolePaths.FORGOT)
    String forgot(Model model) {
        model.addAttribute("f", new Form("forgot"));
        return resets.byMail() ? "forgot" : "redirect:" + ConsolePaths.SIGN_IN;
    }

    @PostMapping(ConsolePaths.FORGOT)
    String request(Submission submission, Model model, HttpServletRequest request, HttpServletResponse response) {
        try {
            resets.request(submission.form().value("username"), submission.ui().locale(), sessions.client(request));
            return "redirect:" + ConsolePaths.FORGOT + "?sent=true";
        } catch (ApiException e) {
            model.addAttribute("f", submission.refused(e, response));
            return "forgot";
        }
    }

    @GetMapping(PasswordResets.PATH + "{token}")
    String show(
            @PathVariable String token, Ui ui, Model model, HttpServletRequest request, HttpServletResponse response) {
        try {
            model.addAttribute("username", resets.usernameOf(token, sessions.client(request)))
                    .addAttribute("f", new Form("reset"));
            return "reset";
        } catch (ApiException e) {
            return DeadEnd.show(e, ui, model, response);
        }
    }

    @PostMapping(PasswordResets.PATH + "{token}")
    String complete(
            @PathVariable String token,
            Submission submission,
            Model model,
            HttpServletRequest request,
            HttpServletResponse response) {
        try {
            resets.complete(token, submission.request(NewPassword.class), sessions.client(request));
            sessions.end(request, response);
            return "redirect:" + ConsolePaths.SIGN_IN + "?reset=true";
        } catch (ApiException e) {
            Form refused = submission.refused(e, response).withoutPasswords();
            String page = show(token, submission.ui(), model, request, response);
            model.addAttribute("f", refused);
            return page;
        }
    }
}
