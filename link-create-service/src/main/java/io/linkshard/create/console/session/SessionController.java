package io.linkshard.create.console.session;

import io.linkshard.create.account.user.SignIns;
import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.form.Form;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Lets a page's script check the session before it sends a form, and sign in again without leaving the page. */
@RestController
@InRole(ServiceRole.API)
@RequestMapping(ConsolePaths.SESSION)
class SessionController {
    private final SignIns signIns;
    private final Sessions sessions;

    /** The user and the workspace are null if nobody is signed in. */
    record SessionState(
            String csrfToken,
            @Nullable String username,
            @Nullable String workspace) {}

    SessionController(SignIns signIns, Sessions sessions) {
        this.signIns = signIns;
        this.sessions = sessions;
    }

    @GetMapping
    SessionState state(CsrfToken token, HttpServletRequest request) {
        return request.getAttribute("me") instanceof Sessions.Viewer me
                ? new SessionState(token.getToken(), me.username(), Long.toString(me.workspaceId()))
                : new SessionState(token.getToken(), null, null);
    }

    @PostMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void signIn(Submission submission, HttpServletRequest request, HttpServletResponse response) {
        Form form = submission.form();
        sessions.begin(
                signIns.signIn(
                        form.value("username"), form.value("password"), form.value("otp"), sessions.client(request)),
                request,
                response);
    }
}
