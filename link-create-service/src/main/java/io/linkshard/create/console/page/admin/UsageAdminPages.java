package io.linkshard.create.console.page.admin;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.limit.LinkQuotas;
import io.linkshard.create.analytics.usage.MonthRange;
import io.linkshard.create.analytics.usage.Usage;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Page;
import jakarta.servlet.http.HttpServletResponse;
import java.util.HashMap;
import java.util.Map;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/** Every workspace's usage in a month, for administrators. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping("/console/admin")
class UsageAdminPages {
    private final Usage usage;
    private final LinkQuotas quotas;

    UsageAdminPages(Usage usage, LinkQuotas quotas) {
        this.usage = usage;
        this.quotas = quotas;
    }

    @GetMapping("/usage")
    String show(Caller caller, Ui ui, Model model) {
        MonthRange month = month(ui);
        Page<Usage.Row> page = usage.ofAll(caller, month, ui.parameterOrNull("cursor"), Page.DEFAULT_LIMIT);
        Map<Long, LinkQuotas.Quota> limited = new HashMap<>();
        page.items().forEach(row -> limited.computeIfAbsent(row.workspaceId(), quotas::of));
        model.addAttribute("page", page)
                .addAttribute("quotas", limited)
                .addAttribute("month", month.to().toString());
        return "admin/usage";
    }

    @GetMapping("/usage.csv")
    void download(Caller caller, Ui ui, HttpServletResponse response) {
        MonthRange month = month(ui);
        usage.writeCsvOfAll(caller, month, CsvWriter.download(response, "usage-" + month.to() + ".csv"));
    }

    private static MonthRange month(Ui ui) {
        return MonthRange.parse(null, ui.parameterOrNull("month"), 1, ui.now());
    }
}
