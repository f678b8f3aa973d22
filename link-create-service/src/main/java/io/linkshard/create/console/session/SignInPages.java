package io.linkshard.create.console.session;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.SignIn;
import io.linkshard.create.account.user.Registration;
import io.linkshard.create.account.user.SignIns;
import io.linkshard.create.account.workspace.Workspaces;
import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.form.Form;
import io.linkshard.create.console.page.ErrorPages;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Client;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** Signing in with a password and a code, signing out, and switching workspace. */
@Controller
@InRole(ServiceRole.API)
class SignInPages {
    /** Under a name of its own, so that no instance of any release takes it for a sign-in. */
    private static final String AWAITING_CODE = "awaitingCode";

    private static final Duration TIME_FOR_CODE = Duration.ofMinutes(10);

    private final SignIns signIns;
    private final Sessions sessions;
    private final Workspaces workspaces;
    private final WaysIn ways;
    private final Clock clock;

    SignInPages(SignIns signIns, Sessions sessions, Workspaces workspaces, WaysIn ways, Clock clock) {
        this.signIns = signIns;
        this.sessions = sessions;
        this.workspaces = workspaces;
        this.ways = ways;
        this.clock = clock;
    }

    @GetMapping({ConsolePaths.SIGN_IN, ConsolePaths.REGISTER})
    String show(Ui ui, Model model, HttpServletRequest request) {
        if (request.getAttribute("me") != null) {
            return onward(ui.parameter("next"));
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
            SignIns.FirstStep step = registering(request)
                    ? new SignIns.FirstStep(signIns.register(submission.request(Registration.class), client), false)
                    : signIns.checkPassword(form.value("username"), form.value("password"), client);
            if (step.needsCode()) {
                sessions.end(request, response);
                request.getSession().setAttribute(AWAITING_CODE, step.signIn());
                request.getSession().setMaxInactiveInterval((int) TIME_FOR_CODE.toSeconds());
                return to(ConsolePaths.SIGN_IN_CODE, form.value("next"));
            }
            sessions.begin(step.signIn(), request, response);
            return onward(form.value("next"));
        } catch (ApiException e) {
            return page(submission.refused(e, response).withoutPasswords(), model, request);
        }
    }

    @GetMapping(ConsolePaths.SIGN_IN_CODE)
    String askForCode(Ui ui, Model model, HttpServletRequest request) {
        model.addAttribute("f", new Form("code").with("next", ui.parameter("next")));
        return awaitingCode(request) == null ? to(ConsolePaths.SIGN_IN, ui.parameter("next")) : "sign-in-code";
    }

    @PostMapping(ConsolePaths.SIGN_IN_CODE)
    String checkCode(Submission submission, Model model, HttpServletRequest request, HttpServletResponse response) {
        Form form = submission.form();
        SignIn first = awaitingCode(request);
        if (first == null) {
            return to(ConsolePaths.SIGN_IN, form.value("next"));
        }
        try {
            sessions.begin(signIns.checkCode(first, form.value("otp"), sessions.client(request)), request, response);
            return onward(form.value("next"));
        } catch (ApiException e) {
            model.addAttribute("f", submission.refused(e, response).withoutPasswords());
            return "sign-in-code";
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
        sessions.enter(caller, id, request);
        // A page's script follows the redirect only to learn that the switch worked.
        return "redirect:" + (ErrorPages.fromScript(request) ? ConsolePaths.SESSION : ConsolePaths.HOME);
    }

    private @Nullable SignIn awaitingCode(HttpServletRequest request) {
        HttpSession session = request.getSession(false);
        return session != null && clock.millis() - session.getCreationTime() < TIME_FOR_CODE.toMillis()
                ? (SignIn) session.getAttribute(AWAITING_CODE)
                : null;
    }

    private String page(Form form, Model model, HttpServletRequest request) {
        model.addAttribute("f", form)
                .addAttribute("registering", registering(request))
                .addAttribute("ways", ways);
        return "sign-in";
    }

    private static String onward(String next) {
        return "redirect:" + ConsolePaths.own(next, ConsolePaths.HOME);
    }

    private static String to(String page, String next) {
        return "redirect:" + page + (next.isEmpty() ? "" : "?next=" + ConsolePaths.encode(next));
    }

    private static boolean registering(HttpServletRequest request) {
        return request.getServletPath().equals(ConsolePaths.REGISTER);
    }
}
