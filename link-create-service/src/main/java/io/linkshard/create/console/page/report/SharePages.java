package io.linkshard.create.console.page.report;

import io.linkshard.create.account.Caller;
import io.linkshard.create.analytics.share.NewShare;
import io.linkshard.create.analytics.share.Shares;
import io.linkshard.create.console.form.Form;
import io.linkshard.create.console.form.FormChoices;
import io.linkshard.create.console.i18n.SelectOption;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.ConsoleUrl;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import tools.jackson.databind.node.ObjectNode;

/** A workspace's shared reports. A report's Share button leads here, with its subject in the query. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping(SharePages.PATH)
class SharePages {
    static final String PATH = "/console/settings/shares";

    private static final List<String> PREFILLED = List.of("code", "domain", "group", "tag", "import", "name");

    private final Shares shares;
    private final FormChoices choices;
    private final ConsoleUrl console;

    SharePages(Shares shares, FormChoices choices, ConsoleUrl console) {
        this.shares = shares;
        this.choices = choices;
        this.console = console;
    }

    @GetMapping
    String list(Caller caller, Ui ui, Model model) {
        Form form = new Form("new");
        PREFILLED.forEach(field -> form.with(field, ui.parameterOrNull(field)));
        return list(caller, ui, form, model);
    }

    private String list(Caller caller, Ui ui, Form form, Model model) {
        model.addAttribute("page", shares.list(caller, ui.keyset(), console.of(ui.request())))
                .addAttribute("f", form)
                .addAttribute(
                        "groups",
                        Stream.concat(
                                        Stream.of(new SelectOption("", "")),
                                        choices.groups(caller).stream().map(name -> new SelectOption(name, name)))
                                .toList());
        return "settings/shares";
    }

    /** A refusal is answered at once, so that the password stays in the form. Without it the next try would be open. */
    @PostMapping
    String create(Caller caller, Submission submission, Model model, HttpServletResponse response) {
        Ui ui = submission.ui();
        Form form = submission.form();
        ObjectNode body = form.json("code", "domain", "group", "tag", "import", "name", "password")
                .put("expiresAt", form.instant("expiresAt", ui.zone()));
        try {
            long id = shares.create(caller, Input.ofJsonOrText(body, NewShare.class), console.of(ui.request()))
                    .id();
            return "redirect:" + PATH + "?made=" + id;
        } catch (ApiException e) {
            return list(caller, ui, submission.refused(e, response), model);
        }
    }

    @PostMapping("/revoke")
    String revoke(Caller caller, @RequestParam long id, Submission submission) {
        return submission.attempt(PATH, "shares.revoked", () -> shares.revoke(caller, id));
    }
}
