package io.linkshard.create.console.page.report;

import io.linkshard.common.net.TrustedProxies;
import io.linkshard.create.analytics.report.ReportCsv;
import io.linkshard.create.analytics.report.Stats;
import io.linkshard.create.analytics.share.ReportShare;
import io.linkshard.create.analytics.share.SharePasswords;
import io.linkshard.create.analytics.share.SharedReports;
import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.form.Form;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Client;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseCookie;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.CookieValue;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/** A shared report, for a reader with no account. Nothing here asks who is signed in, or starts a session. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping(ConsolePaths.SHARED + "{token}")
class SharedReportPage {
    private static final String TICKET = "linkshard-share";

    private final SharedReports reports;
    private final SharePasswords passwords;
    private final TrustedProxies proxies;

    SharedReportPage(SharedReports reports, SharePasswords passwords, TrustedProxies proxies) {
        this.reports = reports;
        this.passwords = passwords;
        this.proxies = proxies;
    }

    @ModelAttribute
    void keepOutOfSearchEngines(HttpServletResponse response) {
        response.setHeader("X-Robots-Tag", "noindex, nofollow");
    }

    @GetMapping
    String show(
            @PathVariable String token,
            @CookieValue(name = TICKET, defaultValue = "") String ticket,
            Ui ui,
            Model model,
            HttpServletResponse response) {
        SharedReports.Opened opened = reports.open(token).orElse(null);
        if (opened == null) {
            return gone(response);
        }
        if (!passwords.admits(opened.share(), ticket)) {
            return askPassword(new Form("password").with("back", ui.here()), opened.share(), model);
        }
        model.addAttribute(
                        "report",
                        ReportModel.of(
                                ui,
                                ReportRequest.shared(ui),
                                opened.share().subject().importId() == null,
                                query -> reports.stats(opened, query)))
                .addAttribute("heading", heading(ui, opened))
                .addAttribute("path", opened.share().path());
        return "shared/report";
    }

    @PostMapping
    String unlock(@PathVariable String token, Submission submission, Model model, HttpServletResponse response) {
        ReportShare share = reports.open(token).map(SharedReports.Opened::share).orElse(null);
        if (share == null) {
            return gone(response);
        }
        Ui ui = submission.ui();
        try {
            String ticket =
                    passwords.ticketFor(share, submission.form().value("password"), Client.of(ui.request(), proxies));
            ResponseCookie cookie = ResponseCookie.from(TICKET, ticket)
                    .path(share.path())
                    .maxAge(SharePasswords.TICKET_LIFETIME)
                    .httpOnly(true)
                    .secure(ui.request().isSecure())
                    .sameSite("Lax")
                    .build();
            response.addHeader(HttpHeaders.SET_COOKIE, cookie.toString());
            return "redirect:" + submission.back(share.path());
        } catch (ApiException e) {
            return askPassword(submission.refused(e, response).withoutPasswords(), share, model);
        }
    }

    @GetMapping("/report.csv")
    @Nullable
    String download(
            @PathVariable String token,
            @CookieValue(name = TICKET, defaultValue = "") String ticket,
            Ui ui,
            HttpServletResponse response) {
        SharedReports.Opened opened = reports.open(token).orElse(null);
        if (opened == null) {
            return gone(response);
        }
        if (!passwords.admits(opened.share(), ticket)) {
            return "redirect:" + ui.at(opened.share().path());
        }
        Stats stats = reports.stats(opened, ReportRequest.shared(ui).query());
        ReportCsv.write(stats, CsvWriter.download(response, "report.csv"));
        return null;
    }

    private static String askPassword(Form form, ReportShare share, Model model) {
        model.addAttribute("f", form).addAttribute("path", share.path());
        return "shared/closed";
    }

    /** The same for a share that never was, has expired or was revoked. */
    private static String gone(HttpServletResponse response) {
        response.setStatus(HttpServletResponse.SC_NOT_FOUND);
        return "shared/closed";
    }

    /** A link's title and an import's file may name a recipient, so they are shown only if given as the share's name. */
    private static String heading(Ui ui, SharedReports.Opened opened) {
        ReportShare share = opened.share();
        return Stream.of(share.name(), opened.group(), share.subject().tag())
                .filter(Objects::nonNull)
                .findFirst()
                .orElseGet(() -> ui.text("shared.title"));
    }
}
