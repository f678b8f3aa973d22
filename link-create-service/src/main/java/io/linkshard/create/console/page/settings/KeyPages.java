package io.linkshard.create.console.page.settings;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.apikey.ApiKeys;
import io.linkshard.create.account.apikey.KeyPatch;
import io.linkshard.create.account.apikey.NewKey;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** A workspace's API keys. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping("/console/settings/keys")
class KeyPages {
    private static final String KEYS = "/console/settings/keys";

    private final ApiKeys keys;

    KeyPages(ApiKeys keys) {
        this.keys = keys;
    }

    @GetMapping
    String list(Caller caller, Ui ui, Model model) {
        model.addAttribute("page", keys.list(caller, ui.keyset()));
        return "settings/keys";
    }

    /** Answers without a redirect, so that the secret is never stored in the session. */
    @PostMapping
    String create(Caller caller, Submission submission, Model model) {
        return submission.attempt(KEYS, () -> {
            model.addAttribute("made", keys.create(caller, submission.request(NewKey.class)));
            return list(caller, submission.ui(), model);
        });
    }

    @PostMapping("/edit")
    String edit(Caller caller, @RequestParam long id, Submission submission) {
        return submission.attempt(
                KEYS, "notice.saved", () -> keys.update(caller, id, submission.changes(KeyPatch.class)));
    }

    @PostMapping("/revoke")
    String revoke(Caller caller, @RequestParam long id, Submission submission) {
        return submission.attempt(KEYS, "keys.revoked", () -> keys.revoke(caller, id));
    }
}
