package io.linkshard.create.console;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.apikey.ApiKeys;
import io.linkshard.create.account.user.NewUser;
import io.linkshard.create.account.user.UserPatch;
import io.linkshard.create.account.user.Users;
import io.linkshard.create.account.workspace.NewWorkspace;
import io.linkshard.create.account.workspace.WorkspacePatch;
import io.linkshard.create.account.workspace.Workspaces;
import io.linkshard.create.analytics.usage.MonthRange;
import io.linkshard.create.analytics.usage.Usage;
import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.shortdomain.DomainPatch;
import io.linkshard.create.shortdomain.DomainRegistry;
import io.linkshard.create.shortdomain.DomainView;
import io.linkshard.create.shortdomain.NewDomain;
import jakarta.servlet.http.HttpServletResponse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The installation's users, workspaces, domains and usage. The application classes admit only administrators. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping("/console/admin")
class AccountAdminPages {
    private static final String USERS = "/console/admin/users";
    private static final String WORKSPACES = "/console/admin/workspaces";
    private static final String DOMAINS = "/console/admin/domains";

    private final Users users;
    private final Workspaces workspaces;
    private final ApiKeys keys;
    private final DomainRegistry domains;
    private final Usage usage;

    AccountAdminPages(Users users, Workspaces workspaces, ApiKeys keys, DomainRegistry domains, Usage usage) {
        this.users = users;
        this.workspaces = workspaces;
        this.keys = keys;
        this.domains = domains;
        this.usage = usage;
    }

    @GetMapping("/users")
    String users(Caller caller, Ui ui, Model model) {
        model.addAttribute("page", users.list(caller, ui.parameterOrNull("q"), false, SettingsPages.page(ui)));
        return "admin/users";
    }

    /** The new user's first key would be shown to nobody, so it is revoked at once. */
    @PostMapping("/users")
    String createUser(Caller caller, Post post) {
        ObjectNode body = post.form()
                .json("username", "password")
                .put("admin", post.form().any("admin"));
        return post.attempt(USERS, "notice.added", () -> {
            Users.Created user = users.create(caller, Input.ofJson(body, NewUser.class));
            keys.listOf(caller, user.workspaceId(), Keyset.FIRST).items().forEach(key -> keys.revoke(caller, key.id()));
        });
    }

    @PostMapping("/users/edit")
    String editUser(Caller caller, @RequestParam String username, Post post) {
        ObjectNode body = post.form().json("password").put("admin", post.form().any("admin"));
        return post.attempt(
                back(post, USERS),
                "notice.saved",
                () -> users.update(caller, username, Input.ofJson(body, UserPatch.class)));
    }

    @GetMapping("/workspaces")
    String workspaces(Caller caller, Ui ui, Model model) {
        model.addAttribute("page", workspaces.list(caller, ui.parameterOrNull("q"), SettingsPages.page(ui)));
        return "admin/workspaces";
    }

    @PostMapping("/workspaces")
    String createWorkspace(Caller caller, Post post) {
        return post.attempt(
                WORKSPACES,
                "notice.added",
                () -> workspaces.create(caller, Input.ofJson(post.form().json("name", "owner"), NewWorkspace.class)));
    }

    @PostMapping("/workspaces/edit")
    String editWorkspace(Caller caller, @RequestParam long id, Post post) {
        Form form = post.form();
        return post.attempt(back(post, WORKSPACES), "notice.saved", () -> {
            workspaces.update(
                    caller,
                    id,
                    Input.ofJson(form.json("name").set("linkQuota", form.number("linkQuota")), WorkspacePatch.class),
                    form.any("username") ? form.value("username") : null);
        });
    }

    @GetMapping("/domains")
    String domains(Caller caller, Ui ui, Model model) {
        Page<DomainView> page = domains.listAll(caller, SettingsPages.page(ui));
        Map<Long, String> names = new LinkedHashMap<>();
        workspaces
                .list(caller, null, Keyset.FIRST)
                .items()
                .forEach(workspace -> names.put(workspace.id(), workspace.name()));
        page.items().stream()
                .flatMap(domain -> Stream.ofNullable(domain.workspaces()).flatMap(List::stream))
                .forEach(id -> names.computeIfAbsent(
                        id, absent -> workspaces.get(caller, id).name()));
        model.addAttribute("page", page).addAttribute("names", names);
        return "admin/domains";
    }

    /** Whoever adds a domain mostly wants to use it, so the form offers to grant it to their own workspace. */
    @PostMapping("/domains")
    String registerDomain(Caller caller, Post post) {
        return post.attempt(DOMAINS, "notice.added", () -> {
            DomainView domain = domains.register(
                    caller,
                    Input.ofJson(post.form().json("host", "scheme", "rootUrl", "notFoundUrl"), NewDomain.class));
            if (post.form().any("mine")) {
                domains.grant(caller, domain.host(), caller.workspaceId());
            }
        });
    }

    @PostMapping("/domains/edit")
    String editDomain(Caller caller, @RequestParam String host, Post post) {
        ObjectNode body = post.form()
                .json("scheme", "rootUrl", "notFoundUrl")
                .put("retired", post.form().any("retired"));
        return post.attempt(
                back(post, DOMAINS),
                "notice.saved",
                () -> domains.update(caller, host, Input.ofJson(body, DomainPatch.class)));
    }

    @PostMapping("/domains/grant")
    String grant(Caller caller, @RequestParam String host, Post post) {
        return post.attempt(back(post, DOMAINS), "notice.saved", () -> {
            JsonNode id = post.form().number("workspace");
            if (!id.isNumber()) {
                throw ApiException.invalid("workspace", Message.of("console.not-a-workspace-id"));
            }
            domains.grant(caller, host, id.asLong());
        });
    }

    @PostMapping("/domains/revoke")
    String revoke(Caller caller, @RequestParam String host, @RequestParam long workspace, Post post) {
        return post.attempt(DOMAINS, "notice.removed", () -> domains.revoke(caller, host, workspace));
    }

    @GetMapping("/usage")
    String usage(Caller caller, Ui ui, Model model) {
        MonthRange month = month(ui);
        model.addAttribute("page", usage.ofAll(caller, month, ui.parameterOrNull("cursor"), Page.DEFAULT_LIMIT))
                .addAttribute("month", month.to().toString());
        return "admin/usage";
    }

    @GetMapping("/usage.csv")
    void usage(Caller caller, Ui ui, HttpServletResponse response) {
        MonthRange month = month(ui);
        usage.writeCsvOfAll(caller, month, CsvWriter.download(response, "usage-" + month.to() + ".csv"));
    }

    private static MonthRange month(Ui ui) {
        return MonthRange.parse(null, ui.parameterOrNull("month"), 1, ui.now());
    }

    private static String back(Post post, String otherwise) {
        return Paths.own(post.form().value("back"), otherwise);
    }
}
