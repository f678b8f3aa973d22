package io.linkshard.create.console.page.settings;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.workspace.OwnWorkspacePatch;
import io.linkshard.create.account.workspace.Workspaces;
import io.linkshard.create.analytics.usage.MonthRange;
import io.linkshard.create.analytics.usage.Usage;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.link.qr.Logos;
import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.shortdomain.DomainRegistry;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/** A workspace's name, usage and domains. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping("/console/settings")
class WorkspacePages {
    private static final String WORKSPACE = "/console/settings/workspace";

    private final Workspaces workspaces;
    private final DomainRegistry domains;
    private final Usage usage;
    private final Logos logos;

    WorkspacePages(Workspaces workspaces, DomainRegistry domains, Usage usage, Logos logos) {
        this.logos = logos;
        this.workspaces = workspaces;
        this.domains = domains;
        this.usage = usage;
    }

    @GetMapping("/domains")
    String domains(Caller caller, Ui ui, Model model) {
        model.addAttribute("page", domains.list(caller, ui.keyset()));
        return "settings/domains";
    }

    @GetMapping("/workspace")
    String workspace(Caller caller, Ui ui, Model model) {
        model.addAttribute("usage", usage.ofWorkspace(caller, lastYear(ui)))
                .addAttribute("hasLogo", logos.exists(caller))
                .addAttribute("workspace", workspaces.current(caller));
        return "settings/workspace";
    }

    @PostMapping("/workspace")
    String update(Caller caller, Submission submission) {
        return submission.attempt(
                WORKSPACE,
                "notice.saved",
                () -> workspaces.updateOwn(caller, submission.changes(OwnWorkspacePatch.class)));
    }

    @GetMapping("/usage.csv")
    void downloadUsage(Caller caller, Ui ui, HttpServletResponse response) {
        usage.writeCsv(caller, lastYear(ui), CsvWriter.download(response, "usage.csv"));
    }

    private static MonthRange lastYear(Ui ui) {
        return MonthRange.parse(null, null, 12, ui.now());
    }
}
