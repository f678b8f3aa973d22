package io.linkshard.create.console.page.settings;

import io.linkshard.create.account.Caller;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.erasure.ErasureView;
import io.linkshard.create.erasure.Erasures;
import io.linkshard.create.erasure.NewErasure;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Page;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/** Where an owner erases a person, and sees earlier erasures. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping(ErasurePages.ERASURES)
class ErasurePages {
    static final String ERASURES = "/console/settings/erasures";

    private final Erasures erasures;

    ErasurePages(Erasures erasures) {
        this.erasures = erasures;
    }

    @GetMapping
    String list(Caller caller, Ui ui, Model model) {
        Page<ErasureView> page = erasures.list(caller, ui.keyset());
        model.addAttribute("page", page)
                .addAttribute("running", page.items().stream().anyMatch(erasure -> erasure.finishedAt() == null));
        return "settings/erasures";
    }

    /** Space around a pasted id is a slip, and would leave the person where they are. */
    @PostMapping
    String start(Caller caller, Submission submission) {
        return submission.attempt(
                ERASURES,
                "erasures.started",
                () -> erasures.start(
                        caller,
                        Input.of(new NewErasure(
                                submission.form().value("externalId").strip()))));
    }
}
