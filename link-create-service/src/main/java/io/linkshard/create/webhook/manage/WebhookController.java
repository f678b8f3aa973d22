package io.linkshard.create.webhook.manage;

import io.linkshard.create.account.Caller;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.webhook.Delivery;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@InRole(ServiceRole.API)
@RequestMapping(WebhookController.PATH)
class WebhookController {
    static final String PATH = "/api/v1/webhooks";

    private final Webhooks webhooks;
    private final Deliveries deliveries;

    WebhookController(Webhooks webhooks, Deliveries deliveries) {
        this.webhooks = webhooks;
        this.deliveries = deliveries;
    }

    @GetMapping
    @Operation(summary = "List webhooks")
    Page<WebhookView> list(
            Caller caller, @RequestParam @Nullable String cursor, @RequestParam @Nullable Integer limit) {
        return webhooks.list(caller, Keyset.of(cursor, limit));
    }

    @PostMapping
    @Operation(summary = "Make a webhook; only this answer holds its secret")
    @ApiResponse(responseCode = "201")
    ResponseEntity<WebhookView> create(Caller caller, Input<NewWebhook> body) {
        WebhookView webhook = webhooks.create(caller, body);
        return ResponseEntity.created(URI.create(PATH + "/" + webhook.id())).body(webhook);
    }

    @GetMapping("/{id}")
    @Operation(summary = "Read a webhook")
    WebhookView read(Caller caller, @PathVariable long id) {
        return webhooks.read(caller, id);
    }

    @PatchMapping("/{id}")
    @Operation(summary = "Change a webhook, or switch it on or off")
    WebhookView update(Caller caller, @PathVariable long id, Input<WebhookPatch> patch) {
        return webhooks.update(caller, id, patch);
    }

    @DeleteMapping("/{id}")
    @Operation(summary = "Delete a webhook, with its backlog and its log")
    @ApiResponse(responseCode = "204")
    ResponseEntity<Void> delete(Caller caller, @PathVariable long id) {
        webhooks.delete(caller, id);
        return ResponseEntity.noContent().build();
    }

    @PostMapping("/{id}/rotate-secret")
    @Operation(summary = "Give a webhook a new secret; the old one signs too for a day")
    WebhookView rotateSecret(Caller caller, @PathVariable long id) {
        return webhooks.rotateSecret(caller, id);
    }

    @PostMapping("/{id}/test")
    @Operation(summary = "Send a test event")
    @ApiResponse(responseCode = "202")
    ResponseEntity<Delivery> sendTest(Caller caller, @PathVariable long id) {
        return accepted(id, deliveries.sendTest(caller, id));
    }

    @PostMapping("/{id}/resend")
    @Operation(summary = "Send again every delivery that was given up")
    @ApiResponse(responseCode = "202")
    ResponseEntity<WebhookView> resendFailed(Caller caller, @PathVariable long id) {
        return ResponseEntity.accepted()
                .location(URI.create(PATH + "/" + id))
                .body(deliveries.resendFailed(caller, id));
    }

    @GetMapping("/{id}/deliveries")
    @Operation(summary = "List a webhook's deliveries with the receiver's answers, newest first")
    Page<Delivery> listDeliveries(
            Caller caller,
            @PathVariable long id,
            @Parameter(description = "pending, delivered or failed") @RequestParam @Nullable String state,
            @RequestParam @Nullable String cursor,
            @RequestParam @Nullable Integer limit) {
        return deliveries.list(caller, id, state, Keyset.of(cursor, limit));
    }

    @GetMapping("/{id}/deliveries/{deliveryId}")
    @Operation(summary = "Read a delivery, with its body")
    Delivery readDelivery(Caller caller, @PathVariable long id, @PathVariable long deliveryId) {
        return deliveries.read(caller, id, deliveryId);
    }

    @PostMapping("/{id}/deliveries/{deliveryId}/resend")
    @Operation(summary = "Send a delivery again")
    @ApiResponse(responseCode = "202")
    ResponseEntity<Delivery> resend(Caller caller, @PathVariable long id, @PathVariable long deliveryId) {
        return accepted(id, deliveries.resend(caller, id, deliveryId));
    }

    private static ResponseEntity<Delivery> accepted(long webhookId, Delivery delivery) {
        return ResponseEntity.accepted()
                .location(URI.create(PATH + "/" + webhookId + "/deliveries/" + delivery.id()))
                .body(delivery);
    }
}
