package io.linkshard.create.console.page.settings;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.audit.AuditFilter;
import io.linkshard.create.account.audit.AuditReader;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Page;
import jakarta.servlet.http.HttpServletResponse;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/** The audit log: a workspace's for its owners, and the whole installation's for administrators. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping("/console")
class AuditPages {
    private final AuditReader log;

    AuditPages(AuditReader log) {
        this.log = log;
    }

    @GetMapping("/settings/audit")
    String ofWorkspace(Caller caller, Ui ui, Model model) {
        caller.require(Role.OWNER);
        return show(() -> log.ofWorkspace(caller, filter(ui)), false, ui, model);
    }

    @GetMapping("/admin/audit")
    String ofInstallation(Caller caller, Ui ui, Model model) {
        caller.requireAdmin();
        return show(() -> log.ofInstallation(caller, null, filter(ui)), true, ui, model);
    }

    @GetMapping("/settings/audit.csv")
    void downloadOfWorkspace(Caller caller, Ui ui, HttpServletResponse response) {
        log.ofWorkspace(caller, filter(ui)).writeCsv(response);
    }

    @GetMapping("/admin/audit.csv")
    void downloadOfInstallation(Caller caller, Ui ui, HttpServletResponse response) {
        log.ofInstallation(caller, null, filter(ui)).writeCsv(response);
    }

    /** A filter that is refused stays on the page, to be mended. */
    private static String show(Supplier<AuditReader.Selection> entries, boolean whole, Ui ui, Model model) {
        try {
            model.addAttribute("page", entries.get().page(ui.keyset()));
        } catch (ApiException e) {
            if (e.type() != ErrorType.INVALID_INPUT) {
                throw e;
            }
            model.addAttribute("page", new Page<>(List.of(), null)).addAttribute("refusal", ui.explain(e));
        }
        model.addAttribute("whole", whole);
        return "settings/audit";
    }

    private static Input<AuditFilter> filter(Ui ui) {
        return Input.ofText(
                Map.of(
                        "action", ui.parameter("action").strip(),
                        "actor", ui.parameter("actor"),
                        "target", ui.parameter("target").strip(),
                        "from", startOfDay(ui, "from", 0),
                        "to", startOfDay(ui, "to", 1)),
                AuditFilter.class);
    }

    /** What is no date is passed on as it was typed, and refused there. */
    private static String startOfDay(Ui ui, String parameter, int daysLater) {
        try {
            return LocalDate.parse(ui.parameter(parameter))
                    .plusDays(daysLater)
                    .atStartOfDay(ui.zone())
                    .toInstant()
                    .toString();
        } catch (DateTimeException e) {
            return ui.parameter(parameter);
        }
    }
}
