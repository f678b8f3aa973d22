package io.linkshard.create.console.page.settings;

import io.linkshard.create.account.Caller;
import io.linkshard.create.console.i18n.SelectOption;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.webhook.EventType;
import io.linkshard.create.webhook.manage.Deliveries;
import io.linkshard.create.webhook.manage.NewWebhook;
import io.linkshard.create.webhook.manage.WebhookPatch;
import io.linkshard.create.webhook.manage.Webhooks;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** A workspace's webhooks, and the log of each. Pages that show a secret answer without a redirect, to keep it out of the session. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping(WebhookPages.WEBHOOKS)
class WebhookPages {
    static final String WEBHOOKS = "/console/settings/webhooks";

    private final Webhooks webhooks;
    private final Deliveries deliveries;

    WebhookPages(Webhooks webhooks, Deliveries deliveries) {
        this.webhooks = webhooks;
        this.deliveries = deliveries;
    }

    @GetMapping
    String list(Caller caller, Ui ui, Model model) {
        model.addAttribute("page", webhooks.list(caller, ui.keyset())).addAttribute("types", types(ui));
        return "webhook/list";
    }

    @PostMapping
    String create(Caller caller, Submission submission, Model model) {
        return submission.attempt(WEBHOOKS, () -> {
            model.addAttribute("made", webhooks.create(caller, submission.request(NewWebhook.class)));
            return list(caller, submission.ui(), model);
        });
    }

    @GetMapping("/{id}")
    String show(Caller caller, @PathVariable long id, Ui ui, Model model) {
        model.addAttribute("webhook", webhooks.read(caller, id))
                .addAttribute("page", deliveries.list(caller, id, ui.parameterOrNull("state"), ui.keyset()))
                .addAttribute("types", types(ui));
        return "webhook/page";
    }

    @PostMapping("/{id}")
    String rotateSecret(Caller caller, @PathVariable long id, Submission submission, Model model) {
        return submission.attempt(page(id), () -> {
            model.addAttribute("made", webhooks.rotateSecret(caller, id));
            return show(caller, id, submission.ui(), model);
        });
    }

    @PostMapping("/{id}/edit")
    String edit(Caller caller, @PathVariable long id, Submission submission) {
        return submission.attempt(
                page(id), "notice.saved", () -> webhooks.update(caller, id, submission.changes(WebhookPatch.class)));
    }

    @PostMapping("/{id}/switch")
    String switchOnOrOff(Caller caller, @PathVariable long id, @RequestParam boolean enabled, Submission submission) {
        Input<WebhookPatch> patch = Input.of(new WebhookPatch(null, null, null, null, null, enabled));
        return submission.attempt(page(id), "notice.saved", () -> webhooks.update(caller, id, patch));
    }

    @PostMapping("/{id}/delete")
    String delete(Caller caller, @PathVariable long id, Submission submission) {
        return submission.attempt(WEBHOOKS, "notice.deleted", () -> webhooks.delete(caller, id));
    }

    @PostMapping("/{id}/test")
    String sendTest(Caller caller, @PathVariable long id, Submission submission) {
        return submission.attempt(
                page(id),
                () -> "redirect:" + page(id, deliveries.sendTest(caller, id).id()));
    }

    @PostMapping("/{id}/resend")
    String resendFailed(Caller caller, @PathVariable long id, Submission submission) {
        return submission.attempt(page(id), "webhooks.queued", () -> deliveries.resendFailed(caller, id));
    }

    @GetMapping("/{id}/deliveries/{deliveryId}")
    String showDelivery(Caller caller, @PathVariable long id, @PathVariable long deliveryId, Model model) {
        model.addAttribute("back", page(id)).addAttribute("delivery", deliveries.read(caller, id, deliveryId));
        return "webhook/delivery";
    }

    @PostMapping("/{id}/deliveries/{deliveryId}/resend")
    String resend(Caller caller, @PathVariable long id, @PathVariable long deliveryId, Submission submission) {
        return submission.attempt(page(id), () -> {
            deliveries.resend(caller, id, deliveryId);
            return submission.done(page(id, deliveryId), submission.ui().text("webhooks.queued"));
        });
    }

    private static List<SelectOption> types(Ui ui) {
        return ui.choices(
                "webhooks.type",
                Stream.of(EventType.values()).map(EventType::label).toArray(String[]::new));
    }

    private static String page(long id) {
        return WEBHOOKS + "/" + id;
    }

    private static String page(long id, long deliveryId) {
        return page(id) + "/deliveries/" + deliveryId;
    }
}
