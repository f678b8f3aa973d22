package io.linkshard.create.console.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.zxing.BarcodeFormat;
import com.google.zxing.WriterException;
import com.google.zxing.common.BitMatrix;
import com.google.zxing.qrcode.QRCodeWriter;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.user.SecondFactorProof;
import io.linkshard.create.account.user.SecondFactors;
import io.linkshard.create.account.user.Totp;
import io.linkshard.create.account.user.User;
import io.linkshard.create.account.user.Users;
import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.util.Base64;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/** Setting up a second factor. Recovery codes are shown without a redirect, so they are never in the session. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping(ConsolePaths.SECOND_FACTOR)
class SecondFactorPages {
    private static final String NEW_SECRET = "newTotpSecret";

    private final SecondFactors factors;
    private final Users users;
    private final Sessions sessions;
    private final WaysIn ways;

    SecondFactorPages(SecondFactors factors, Users users, Sessions sessions, WaysIn ways) {
        this.factors = factors;
        this.users = users;
        this.sessions = sessions;
        this.ways = ways;
    }

    @GetMapping
    String show(Caller caller, Model model, HttpServletRequest request) {
        User user = users.current(caller);
        if (!user.hasPassword() || !ways.passwords()) {
            return "redirect:" + ConsolePaths.ACCOUNT;
        }
        if (user.secondFactor()) {
            model.addAttribute("left", factors.recoveryCodesLeft(caller));
        } else {
            String secret = newSecret(request);
            String picture = qrCode(Totp.uri(secret, user.username()));
            model.addAttribute("secret", secret.replaceAll("(.{4})(?=.)", "$1 "))
                    .addAttribute(
                            "picture",
                            "data:image/svg+xml;base64," + Base64.getEncoder().encodeToString(picture.getBytes(UTF_8)));
        }
        return "second-factor";
    }

    @PostMapping
    String enable(
            Caller caller,
            Submission submission,
            Model model,
            HttpServletRequest request,
            HttpServletResponse response) {
        return submission.attempt(ConsolePaths.SECOND_FACTOR, () -> {
            SecondFactors.Enabled enabled =
                    factors.enable(caller, newSecret(request), submission.request(SecondFactorProof.class));
            sessions.renew(enabled.signIn(), caller, request, response);
            model.addAttribute("codes", enabled.recoveryCodes());
            return "second-factor";
        });
    }

    /** One form has both buttons, since either takes the password and a code. */
    @PostMapping(params = "action")
    String change(
            Caller caller,
            Submission submission,
            Model model,
            HttpServletRequest request,
            HttpServletResponse response) {
        Input<SecondFactorProof> proof = submission.request(SecondFactorProof.class);
        if (submission.form().has("action", "disable")) {
            return submission.attempt(ConsolePaths.SECOND_FACTOR, () -> {
                sessions.renew(factors.disable(caller, proof), caller, request, response);
                return submission.done(ConsolePaths.ACCOUNT, submission.ui().text("factor.removed"));
            });
        }
        return submission.attempt(ConsolePaths.SECOND_FACTOR, () -> {
            model.addAttribute("codes", factors.renewRecoveryCodes(caller, proof));
            return "second-factor";
        });
    }

    /** The same throughout a session, so that a reload or a mistyped code does not void what the app has scanned. */
    private static String newSecret(HttpServletRequest request) {
        HttpSession session = request.getSession();
        if (session.getAttribute(NEW_SECRET) == null) {
            session.setAttribute(NEW_SECRET, Totp.newSecret());
        }
        return (String) session.getAttribute(NEW_SECRET);
    }

    /** As SVG, for a data URL: at an address of its own, the secret could end up in a cache. */
    private static String qrCode(String text) {
        try {
            BitMatrix modules = new QRCodeWriter().encode(text, BarcodeFormat.QR_CODE, 0, 0);
            int width = modules.getWidth();
            String path = IntStream.range(0, width * width)
                    .filter(i -> modules.get(i % width, i / width))
                    .mapToObj(i -> "M" + i % width + " " + i / width + "h1v1h-1z")
                    .collect(Collectors.joining());
            return """
                    <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %s %s" shape-rendering="crispEdges">\
                    <rect width="100%%" height="100%%" fill="#fff"/><path d="%s"/></svg>""".formatted(width, width, path);
        } catch (WriterException e) {
            throw new IllegalStateException("A username and a secret always fit a QR code", e);
        }
    }
}
