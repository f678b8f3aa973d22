package io.linkshard.create.console.page.admin;

import io.linkshard.create.account.Caller;
import io.linkshard.create.admin.JobAdmin;
import io.linkshard.create.admin.abuse.Bans;
import io.linkshard.create.admin.abuse.HostLists;
import io.linkshard.create.admin.abuse.NewHost;
import io.linkshard.create.admin.abuse.NewLinkBan;
import io.linkshard.create.admin.abuse.NewUserBan;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Keyset;
import java.util.Locale;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** Bans, host lists and jobs. The application classes admit only administrators. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping("/console/admin")
class OperationAdminPages {
    private static final String BANS = "/console/admin/bans";
    private static final String BANNED_USERS = BANS + "?kind=users";
    private static final String JOBS = "/console/admin/jobs";

    private final Bans bans;
    private final HostLists hosts;
    private final JobAdmin jobs;

    OperationAdminPages(Bans bans, HostLists hosts, JobAdmin jobs) {
        this.bans = bans;
        this.hosts = hosts;
        this.jobs = jobs;
    }

    @GetMapping("/bans")
    String bans(Caller caller, Ui ui, Model model) {
        boolean ofUsers = ui.parameter("kind").equals("users");
        Keyset from = ui.keyset();
        model.addAttribute("page", ofUsers ? bans.users(caller, from) : bans.links(caller, from))
                .addAttribute("ofUsers", ofUsers);
        return "admin/bans";
    }

    @PostMapping("/bans/links")
    String banLink(Caller caller, Submission submission) {
        return submission.attempt(
                BANS, "status.banned", () -> bans.banLink(caller, submission.request(NewLinkBan.class)));
    }

    @PostMapping("/bans/links/lift")
    String unbanLink(Caller caller, @RequestParam String code, @RequestParam String domain, Submission submission) {
        return submission.attempt(BANS, "bans.lifted", () -> bans.unbanLink(caller, code, domain));
    }

    @PostMapping("/bans/users")
    String banUser(Caller caller, Submission submission) {
        return submission.attempt(
                BANNED_USERS, "status.banned", () -> bans.banUser(caller, submission.request(NewUserBan.class)));
    }

    @PostMapping("/bans/users/lift")
    String unbanUser(Caller caller, @RequestParam String username, Submission submission) {
        return submission.attempt(BANNED_USERS, "bans.lifted", () -> bans.unbanUser(caller, username));
    }

    @GetMapping("/hosts")
    String hosts(Caller caller, Ui ui, Model model) {
        model.addAttribute("page", hosts.list(caller, kind(ui), ui.keyset()))
                .addAttribute("kind", kind(ui).name().toLowerCase(Locale.ROOT));
        return "admin/hosts";
    }

    @PostMapping("/hosts")
    String addHost(Caller caller, Ui ui, Submission submission) {
        return submission.attempt(
                hostsPage(ui), "notice.added", () -> hosts.add(caller, kind(ui), submission.request(NewHost.class)));
    }

    @PostMapping("/hosts/remove")
    String removeHost(Caller caller, @RequestParam String host, Ui ui, Submission submission) {
        return submission.attempt(hostsPage(ui), "notice.removed", () -> hosts.remove(caller, kind(ui), host));
    }

    @GetMapping("/jobs")
    String jobs(Caller caller, Model model) {
        model.addAttribute("page", jobs.list(caller, Keyset.FIRST));
        return "admin/jobs";
    }

    @PostMapping("/jobs")
    String runJob(Caller caller, @RequestParam String name, Submission submission) {
        return submission.attempt(JOBS, "jobs.requested", () -> jobs.runNow(caller, name));
    }

    private static HostLists.Kind kind(Ui ui) {
        return ui.parameter("kind").equals("allowed") ? HostLists.Kind.ALLOWED : HostLists.Kind.BLOCKED;
    }

    private static String hostsPage(Ui ui) {
        return "/console/admin/hosts" + (kind(ui) == HostLists.Kind.ALLOWED ? "?kind=allowed" : "");
    }
}
