package io.linkshard.create.console.page.link;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.account.Caller;
import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.qr.Logos;
import io.linkshard.create.link.qr.QrCodes;
import io.linkshard.create.link.qr.QrParameters;
import io.linkshard.create.link.search.LinkFilters;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;

/** What the QR dialog shows and downloads, and the workspace's logo. */
@Controller
@InRole(ServiceRole.API)
class QrPages {

    /** Pixels enough for 10 cm at 300 dpi. */
    private static final String PRINT_SIZE = "1200";

    private final LinkRequests requests;
    private final LinkReader reader;
    private final LinkFilters filters;
    private final QrCodes codes;
    private final Logos logos;

    QrPages(LinkRequests requests, LinkReader reader, LinkFilters filters, QrCodes codes, Logos logos) {
        this.requests = requests;
        this.reader = reader;
        this.filters = filters;
        this.codes = codes;
        this.logos = logos;
    }

    @GetMapping(ConsolePaths.LINKS + "/{code}/qr")
    ResponseEntity<byte[]> qr(Caller caller, @PathVariable String code, Ui ui) {
        LinkKey key = reader.require(caller, requests.key(code, ui.parameterOrNull("domain")))
                .key();
        return codes.picture(caller, key, style(ui), ui.request());
    }

    /** Shows a style where there is no one link to show it on. */
    @GetMapping("/console/qr-sample")
    ResponseEntity<byte[]> sample(Caller caller, Ui ui) {
        return codes.picture(caller, requests.key("sample", null), style(ui), ui.request());
    }

    @GetMapping("/console/exports/qr-codes")
    void zip(Caller caller, Ui ui, HttpServletResponse response) {
        codes.sendZip(
                caller,
                codes.matching(filters.of(caller.workspaceId(), LinkListPage.filtersOf(ui))),
                style(ui),
                ui.request(),
                response);
    }

    /** The page's script sends the file as the body. */
    @PostMapping("/console/settings/logo")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void setLogo(Caller caller, HttpServletRequest request) {
        logos.set(caller, request);
    }

    @PostMapping("/console/settings/logo/delete")
    String removeLogo(Caller caller, Submission submission) {
        return submission.attempt("/console/settings/workspace", "notice.removed", () -> logos.remove(caller));
    }

    /** A printed code cannot be made to track later, so here it does unless that is switched off. */
    static Input<QrParameters> style(Ui ui) {
        Map<String, String> values = new HashMap<>(Map.of("track", "true"));
        if (!ui.parameter("format").equals("svg")) {
            values.put("size", PRINT_SIZE);
        }
        Stream.of("format", "color", "background", "logo", "track")
                .filter(name -> !ui.parameter(name).isEmpty())
                .forEach(name -> values.put(name, ui.parameter(name)));
        return Input.ofText(values, QrParameters.class);
    }
}
