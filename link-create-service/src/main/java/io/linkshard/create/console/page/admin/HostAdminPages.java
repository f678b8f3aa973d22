package io.linkshard.create.console.page.admin;

import io.linkshard.create.account.Caller;
import io.linkshard.create.admin.abuse.HostListKind;
import io.linkshard.create.admin.abuse.HostLists;
import io.linkshard.create.admin.abuse.NewHost;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import java.util.Locale;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** The lists of blocked and allowed hosts, for administrators. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping("/console/admin/hosts")
class HostAdminPages {
    private final HostLists hosts;

    HostAdminPages(HostLists hosts) {
        this.hosts = hosts;
    }

    @GetMapping
    String list(Caller caller, Ui ui, Model model) {
        model.addAttribute("page", hosts.list(caller, kind(ui), ui.keyset()))
                .addAttribute("kind", kind(ui).name().toLowerCase(Locale.ROOT));
        return "admin/hosts";
    }

    @PostMapping
    String addHost(Caller caller, Ui ui, Submission submission) {
        return submission.attempt(
                hostsPage(ui), "notice.added", () -> hosts.add(caller, kind(ui), submission.request(NewHost.class)));
    }

    @PostMapping("/remove")
    String removeHost(Caller caller, @RequestParam String host, Ui ui, Submission submission) {
        return submission.attempt(hostsPage(ui), "notice.removed", () -> hosts.remove(caller, kind(ui), host));
    }

    private static HostListKind kind(Ui ui) {
        return ui.parameter("kind").equals("allowed") ? HostListKind.ALLOWED : HostListKind.BLOCKED;
    }

    private static String hostsPage(Ui ui) {
        return "/console/admin/hosts" + (kind(ui) == HostListKind.ALLOWED ? "?kind=allowed" : "");
    }
}
