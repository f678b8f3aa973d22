package io.linkshard.create.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.user.Users;
import io.linkshard.create.analytics.report.ClickLog;
import io.linkshard.create.analytics.report.Stats;
import io.linkshard.create.analytics.report.StatsQuery;
import io.linkshard.create.analytics.report.StatsReporter;
import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkChange;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.edit.LinkEditor;
import io.linkshard.create.link.input.LinkPatch;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.qr.QrCode;
import io.linkshard.create.link.store.LinkChanges;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.link.view.LinkView;
import io.linkshard.create.link.view.LinkViews;
import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Page;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.function.UnaryOperator;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/** One link: its statistics, its history, its form and its downloads. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping(Paths.LINKS + "/{code}")
class LinkPage {
    /** Pixels enough for 10 cm at 300 dpi. */
    static final int PRINT_SIZE = 1200;

    private static final int SHOWN = 10;

    private final LinkRequests requests;
    private final LinkReader reader;
    private final LinkEditor editor;
    private final LinkViews views;
    private final LinkChanges changes;
    private final StatsReporter statistics;
    private final ClickLog clicks;
    private final Users users;
    private final Pickers pickers;

    LinkPage(
            LinkRequests requests,
            LinkReader reader,
            LinkEditor editor,
            LinkViews views,
            LinkChanges changes,
            StatsReporter statistics,
            ClickLog clicks,
            Users users,
            Pickers pickers) {
        this.requests = requests;
        this.reader = reader;
        this.editor = editor;
        this.views = views;
        this.changes = changes;
        this.statistics = statistics;
        this.clicks = clicks;
        this.users = users;
        this.pickers = pickers;
    }

    @GetMapping
    String show(Caller caller, @PathVariable String code, Ui ui, Model model) {
        Link link = require(caller, code, ui);
        LinkView view = views.of(link);
        Report report = Report.of(ui, query -> statistics.ofLink(link, query));
        Page<LinkChange> edits = changes.page(link, ui.parameterOrNull("cursor"), SHOWN);
        LinkStory story = new LinkStory(ui, users);
        model.addAttribute("link", view)
                .addAttribute("report", report)
                .addAttribute("variants", report.variants(view.variants()))
                .addAttribute(
                        "clicks",
                        clicks.page(link, ClickFilter.CLICKS, null, SHOWN).items())
                .addAttribute("facts", story.facts(view))
                .addAttribute("creator", story.who(view.createdBy()))
                .addAttribute(
                        "history",
                        new Page<>(edits.items().stream().map(story::edit).toList(), edits.nextCursor()));
        return "link/page";
    }

    @GetMapping("/edit")
    String form(Caller caller, @PathVariable String code, Ui ui, Model model) {
        LinkView link = views.of(require(caller.require(Role.EDITOR), code, ui));
        return formPage(caller, link, LinkForms.of(link, ui.zone()), model);
    }

    @PostMapping("/edit")
    String edit(Caller caller, @PathVariable String code, Post post, Model model, HttpServletResponse response) {
        Ui ui = post.ui();
        Link link = require(caller.require(Role.EDITOR), code, ui);
        LinkView view = views.of(link);
        try {
            UnaryOperator<Link> patch = requests.patch(
                    caller.workspaceId(), Input.ofJson(LinkForms.patch(view, post.form()), LinkPatch.class));
            editor.edit(link, Origin.of(caller, "console"), current -> {
                Link edited = patch.apply(current);
                if (!edited.equals(current) && !post.form().has("version", Long.toString(current.version()))) {
                    throw new ApiException(ErrorType.CONFLICT, ui.text("edit.conflict"));
                }
                return edited;
            });
            return post.done(ui.path(view.code(), view.domain(), ""), ui.text("notice.saved"));
        } catch (RuntimeException e) {
            return formPage(caller, view, post.refused(e, response), model);
        }
    }

    @GetMapping("/qr")
    ResponseEntity<byte[]> qr(Caller caller, @PathVariable String code, Ui ui) {
        LinkView link = views.of(require(caller, code, ui));
        QrCode qr = new QrCode(link.shortUrl());
        boolean svg = ui.parameter("format").equals("svg");
        return ResponseEntity.ok()
                .contentType(svg ? MediaType.valueOf("image/svg+xml") : MediaType.IMAGE_PNG)
                .header(
                        HttpHeaders.CONTENT_DISPOSITION,
                        ContentDisposition.inline()
                                .filename(link.code() + (svg ? ".svg" : ".png"), UTF_8)
                                .build()
                                .toString())
                .body(svg ? qr.svg(QrCode.DEFAULT_SIZE).getBytes(UTF_8) : qr.png(PRINT_SIZE));
    }

    @GetMapping("/report.csv")
    void report(Caller caller, @PathVariable String code, Ui ui, HttpServletResponse response) {
        Link link = require(caller, code, ui);
        Stats stats = statistics.ofLink(link, Timespan.of(ui).query().withTop(StatsQuery.MAX_TOP));
        Report.write(stats, CsvWriter.download(response, "report-" + link.key().code() + ".csv"));
    }

    @GetMapping("/clicks.csv")
    void clicks(Caller caller, @PathVariable String code, Ui ui, HttpServletResponse response) {
        Link link = require(caller, code, ui);
        clicks.writeCsv(
                List.of(List.of(link)),
                Timespan.of(ui).clicks(),
                CsvWriter.download(response, "clicks-" + link.key().code() + ".csv"));
    }

    private Link require(Caller caller, String code, Ui ui) {
        return reader.require(caller, requests.key(code, ui.parameterOrNull("domain")));
    }

    private String formPage(Caller caller, LinkView link, Form form, Model model) {
        model.addAttribute("link", link).addAttribute("f", form).addAttribute("groups", pickers.groups(caller));
        return "link/edit";
    }
}
