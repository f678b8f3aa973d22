package io.linkshard.create.console;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.bulk.BulkEditView;
import io.linkshard.create.link.bulk.BulkEdits;
import io.linkshard.create.link.edit.LinkEditor;
import io.linkshard.create.link.input.LinkPatch;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.qr.QrCode;
import io.linkshard.create.link.search.LinkFilters;
import io.linkshard.create.link.search.LinkSearch;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.link.view.LinkViews;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.shortdomain.Domains;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import tools.jackson.databind.node.ObjectNode;

/** The list of links, and what can be done to those that are ticked or to all that match. */
@Controller
@InRole(ServiceRole.API)
class ListPage {
    private static final int PAGE = 50;
    private static final Duration RESULT_SHOWN = Duration.ofMinutes(2);

    private final LinkFilters filters;
    private final LinkSearch search;
    private final LinkViews views;
    private final LinkRequests requests;
    private final LinkReader reader;
    private final LinkEditor editor;
    private final BulkEdits bulkEdits;
    private final Domains domains;
    private final Pickers pickers;

    ListPage(
            LinkFilters filters,
            LinkSearch search,
            LinkViews views,
            LinkRequests requests,
            LinkReader reader,
            LinkEditor editor,
            BulkEdits bulkEdits,
            Domains domains,
            Pickers pickers) {
        this.filters = filters;
        this.search = search;
        this.views = views;
        this.requests = requests;
        this.reader = reader;
        this.editor = editor;
        this.bulkEdits = bulkEdits;
        this.domains = domains;
        this.pickers = pickers;
    }

    /** The list's filters among the request's parameters. */
    static Map<String, String> filtersOf(Ui ui) {
        return LinkFilters.NAMES.stream()
                .filter(name -> ui.parameterOrNull(name) != null)
                .collect(Collectors.toMap(name -> name, ui::parameter));
    }

    @GetMapping(Paths.LINKS)
    String list(Caller caller, Ui ui, Model model) {
        Map<String, String> given = filtersOf(ui);
        Page<Link> page = search.page(filters.of(caller.workspaceId(), given), ui.parameterOrNull("cursor"), PAGE);
        model.addAttribute("page", new Page<>(views.of(page.items()), page.nextCursor()))
                .addAttribute("filters", given)
                .addAttribute("groups", pickers.groups(caller))
                .addAttribute(
                        "bulkEdits",
                        bulkEdits.list(caller, null, 3).items().stream()
                                .filter(edit -> edit.finishedAt() == null
                                        || edit.finishedAt().plus(RESULT_SHOWN).isAfter(ui.now()))
                                .toList());
        return "link/list";
    }

    @GetMapping("/console/bulk-edits/{id}")
    String progress(Caller caller, @PathVariable long id, Model model, HttpServletResponse response) {
        BulkEditView edit = bulkEdits.get(caller, id);
        if (edit.finishedAt() != null) {
            response.setHeader("HX-Refresh", "true");
        }
        model.addAttribute("edit", edit);
        return "link/bulk-edit";
    }

    @PostMapping("/console/bulk-edits/{id}/cancel")
    String cancel(Caller caller, @PathVariable long id, Post post) {
        return post.attempt(Paths.LINKS, "notice.stopped", () -> bulkEdits.cancel(caller, id));
    }

    @PostMapping("/console/selection")
    String change(Caller caller, Post post) {
        caller.require(Role.EDITOR);
        Form form = post.form();
        String back = Paths.own(form.value("back"), Paths.LINKS);
        boolean delete = form.has("action", "delete");
        return post.attempt(back, () -> {
            if (form.any("all")) {
                changeAllMatching(caller, form, post.ui());
                return "redirect:" + back;
            }
            UnaryOperator<Link> change = delete ? link -> link.deleted(post.ui().now()) : edit(caller, form, post.ui());
            int count = editor.editAll(selected(caller, form), Origin.of(caller, "console"), change)
                    .size();
            return post.done(
                    delete && back.startsWith(Paths.LINKS + "/") ? Paths.LINKS : back,
                    post.ui().text(delete ? "notice.links-deleted" : "notice.links-changed", count));
        });
    }

    @PostMapping("/console/selection/qr")
    void qrCodes(Caller caller, Post post, HttpServletResponse response) throws IOException {
        List<Link> links = selected(caller, post.form());
        response.setContentType("application/zip");
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"qr-codes.zip\"");
        ZipOutputStream zip = new ZipOutputStream(response.getOutputStream());
        // Codes that differ only in case, or in their domain, must not overwrite each other on a disk.
        Map<String, Integer> taken = new HashMap<>();
        for (Link link : links) {
            String code = link.key().code().value();
            int nth = taken.merge(code.toLowerCase(Locale.ROOT), 1, Integer::sum);
            zip.putNextEntry(new ZipEntry(code + (nth == 1 ? "" : " (" + nth + ")") + ".png"));
            zip.write(new QrCode(domains.shortUrl(link.key())).png(LinkPage.PRINT_SIZE));
        }
        zip.close();
    }

    private void changeAllMatching(Caller caller, Form form, Ui ui) {
        if (form.any("tags")) {
            throw ApiException.invalid("tags", Message.of("console.tags-need-selection"));
        }
        ObjectNode body = Json.MAPPER.createObjectNode();
        ObjectNode filter = body.putObject("filter");
        LinkFilters.NAMES.stream()
                .filter(name -> form.any("filter." + name))
                .forEach(name -> filter.put(name, form.value("filter." + name)));
        if (form.has("action", "delete")) {
            body.put("delete", true);
        } else {
            // Checked here first, so that a fault is named as its input is.
            var unused = requests.patch(caller.workspaceId(), Input.ofJson(patch(form, ui), LinkPatch.class));
            body.set("patch", patch(form, ui));
        }
        bulkEdits.start(caller, body);
    }

    private UnaryOperator<Link> edit(Caller caller, Form form, Ui ui) {
        UnaryOperator<Link> patch =
                requests.patch(caller.workspaceId(), Input.ofJson(patch(form, ui), LinkPatch.class));
        if (!form.any("tags")) {
            return patch;
        }
        return link -> {
            ObjectNode tags = Json.MAPPER.createObjectNode();
            Stream.concat(link.options().tags().stream(), form.list("tags").stream())
                    .distinct()
                    .forEach(tags.putArray("tags")::add);
            return requests.patch(caller.workspaceId(), Input.ofJson(tags, LinkPatch.class))
                    .apply(patch.apply(link));
        };
    }

    private static ObjectNode patch(Form form, Ui ui) {
        if (form.has("action", "enable") || form.has("action", "disable")) {
            return Json.MAPPER.createObjectNode().put("enabled", form.has("action", "enable"));
        }
        return Json.MAPPER
                .createObjectNode()
                .put("url", form.text("url"))
                .put("group", form.text("group"))
                .put("expiresAt", form.instant("expiresAt", ui.zone()))
                .removeNulls();
    }

    /** Each is named as {@code domain/code}. One that is gone by now, or is not the caller's, is left out. */
    private List<Link> selected(Caller caller, Form form) {
        if (form.values("link").size() > Page.MAX_LIMIT) {
            throw new ApiException(ErrorType.TOO_LARGE, Message.of("console.too-many-selected", Page.MAX_LIMIT));
        }
        List<LinkKey> keys = form.values("link").stream()
                .map(name -> name.split("/", 2))
                .filter(halves -> halves.length == 2)
                .map(halves -> requests.key(halves[1], halves[0]))
                .toList();
        return reader.findAll(keys).values().stream()
                .filter(link -> link.workspaceId() == caller.workspaceId() && reader.exists(link))
                .toList();
    }
}
