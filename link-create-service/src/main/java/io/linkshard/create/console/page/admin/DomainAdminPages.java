package io.linkshard.create.console.page.admin;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.workspace.Workspaces;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.link.group.GroupEditor;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.shortdomain.DomainPatch;
import io.linkshard.create.shortdomain.DomainRegistry;
import io.linkshard.create.shortdomain.DomainView;
import io.linkshard.create.shortdomain.NewDomain;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** The installation's short domains and who may use them, for administrators. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping("/console/admin/domains")
class DomainAdminPages {
    private static final String DOMAINS = "/console/admin/domains";

    private final DomainRegistry domains;
    private final Workspaces workspaces;
    private final GroupEditor groups;

    /** How many groups make their new links on a domain, to warn whoever closes it. */
    record GroupsOnDomain(Map<Long, Integer> byWorkspace) {
        public int total() {
            return byWorkspace.values().stream().mapToInt(count -> count).sum();
        }

        public int inWorkspace(long workspaceId) {
            return byWorkspace.getOrDefault(workspaceId, 0);
        }
    }

    DomainAdminPages(DomainRegistry domains, Workspaces workspaces, GroupEditor groups) {
        this.domains = domains;
        this.workspaces = workspaces;
        this.groups = groups;
    }

    @GetMapping
    String list(Caller caller, Ui ui, Model model) {
        Page<DomainView> page = domains.listAll(caller, ui.keyset());
        Map<Long, String> names = new LinkedHashMap<>();

        page.items().stream()
                .flatMap(domain -> Stream.ofNullable(domain.workspaces()).flatMap(List::stream))
                .forEach(id -> names.computeIfAbsent(
                        id, absent -> workspaces.get(caller, id).name()));
        Map<Integer, GroupsOnDomain> groupsOn = page.items().stream()
                .collect(Collectors.toMap(
                        DomainView::id, domain -> new GroupsOnDomain(groups.countByWorkspace(caller, domain.id()))));
        model.addAttribute("page", page).addAttribute("names", names).addAttribute("groupsOn", groupsOn);
        return "admin/domains";
    }

    /** Whoever adds a domain mostly wants to use it, so the form offers to grant it to their own workspace. */
    @PostMapping
    String register(Caller caller, Submission submission) {
        return submission.attempt(DOMAINS, "notice.added", () -> {
            DomainView domain = domains.register(caller, submission.request(NewDomain.class));
            if (submission.form().any("mine")) {
                domains.grant(caller, domain.host(), caller.workspaceId());
            }
        });
    }

    @PostMapping("/edit")
    String edit(Caller caller, @RequestParam String host, Submission submission) {
        return submission.attempt(
                submission.back(DOMAINS),
                "notice.saved",
                () -> domains.update(caller, host, submission.changes(DomainPatch.class)));
    }

    @PostMapping("/grant")
    String grant(Caller caller, @RequestParam String host, Submission submission) {
        return submission.attempt(
                submission.back(DOMAINS),
                "notice.saved",
                () -> domains.grant(
                        caller,
                        host,
                        workspaces.resolve(caller, submission.form().value("workspace"))));
    }

    @PostMapping("/revoke")
    String revoke(Caller caller, @RequestParam String host, @RequestParam long workspace, Submission submission) {
        return submission.attempt(DOMAINS, "notice.removed", () -> domains.revoke(caller, host, workspace));
    }
}
