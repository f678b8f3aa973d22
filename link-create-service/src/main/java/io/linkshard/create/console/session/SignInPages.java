package io.linkshard.create.console.session;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.SignIn;
import io.linkshard.create.account.user.PasswordChange;
import io.linkshard.create.account.user.Registration;
import io.linkshard.create.account.user.SignIns;
import io.linkshard.create.account.workspace.Workspaces;
import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.form.Form;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Client;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** Signing in and out, and the user's own account. */
@Controller
@InRole(ServiceRole.API)
class SignInPages {
    private static final String ACCOUNT = "/console/account";

    private final SignIns signIns;
    private final Sessions sessions;
    private final Workspaces workspaces;

    SignInPages(SignIns signIns, Sessions sessions, Workspaces workspaces) {
        this.signIns = signIns;
        this.sessions = sessions;
        this.workspaces = workspaces;
    }

    @GetMapping({ConsolePaths.SIGN_IN, ConsolePaths.REGISTER})
    String show(Ui ui, Model model, HttpServletRequest request) {
        if (request.getAttribute("me") != null) {
            return "redirect:" + ConsolePaths.own(ui.parameter("next"), ConsolePaths.HOME);
        }
        if (registering(request) && !signIns.registrationOpen()) {
            return "redirect:" + ConsolePaths.SIGN_IN;
        }
        return page(new Form("user").with("next", ui.parameter("next")), model, request);
    }

    @PostMapping({ConsolePaths.SIGN_IN, ConsolePaths.REGISTER})
    String signIn(Submission submission, Model model, HttpServletRequest request, HttpServletResponse response) {
        Form form = submission.form();
        Client client = sessions.client(request);
        try {
            SignIn signIn = registering(request)
                    ? signIns.register(submission.request(Registration.class), client)
                    : signIns.signIn(form.value("username"), form.value("password"), client);
            sessions.begin(signIn, request, response);
            return "redirect:" + ConsolePaths.own(form.value("next"), ConsolePaths.HOME);
        } catch (ApiException e) {
            return page(submission.refused(e, response).withoutPasswords(), model, request);
        }
    }

    @PostMapping(ConsolePaths.SIGN_OUT)
    String signOut(HttpServletRequest request, HttpServletResponse response) {
        sessions.end(request, response);
        return "redirect:" + ConsolePaths.SIGN_IN;
    }

    @PostMapping(ConsolePaths.SWITCH_WORKSPACE)
    String switchWorkspace(Caller caller, @RequestParam long id, HttpServletRequest request) {
        if (workspaces.memberships(caller).stream().noneMatch(membership -> membership.workspaceId() == id)) {
            throw ApiException.notFound(Message.of("account.no-such-workspace"));
        }
        sessions.enter(id, request);
        return "redirect:" + ConsolePaths.HOME;
    }

    @GetMapping(ACCOUNT)
    String account() {
        return "account";
    }

    @PostMapping(ACCOUNT)
    String changePassword(
            Caller caller, Submission submission, HttpServletRequest request, HttpServletResponse response) {
        return submission.attempt(ACCOUNT, "account.changed", () -> {
            sessions.begin(signIns.changePassword(caller, submission.request(PasswordChange.class)), request, response);
            sessions.enter(caller.workspaceId(), request);
        });
    }

    private String page(Form form, Model model, HttpServletRequest request) {
        model.addAttribute("f", form)
                .addAttribute("registering", registering(request))
                .addAttribute("registrationOpen", signIns.registrationOpen());
        return "sign-in";
    }

    private static boolean registering(HttpServletRequest request) {
        return request.getServletPath().equals(ConsolePaths.REGISTER);
    }
}
