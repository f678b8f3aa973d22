package io.linkshard.create.account.web;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.invitation.CreatedInvitation;
import io.linkshard.create.account.invitation.Invitation;
import io.linkshard.create.account.invitation.Invitations;
import io.linkshard.create.account.invitation.NewInvitation;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.ConsoleUrl;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Invitations to the caller's workspace. People accept them in the console. */
@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1/invitations")
class InvitationController {
    private final Invitations invitations;
    private final ConsoleUrl consoleUrl;

    InvitationController(Invitations invitations, ConsoleUrl consoleUrl) {
        this.invitations = invitations;
        this.consoleUrl = consoleUrl;
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Invite somebody with a link that works once, for 7 days")
    @RequestBody(
            content = @Content(mediaType = "application/json", schema = @Schema(implementation = NewInvitation.class)))
    CreatedInvitation create(Caller caller, Input<NewInvitation> body, HttpServletRequest request) {
        return invitations.create(caller, body, consoleUrl.of(request), Locale.ENGLISH);
    }

    @GetMapping
    @Operation(summary = "List the invitations that can still be accepted")
    Page<Invitation> list(Caller caller, @RequestParam @Nullable String cursor, @RequestParam @Nullable Integer limit) {
        return invitations.list(caller, Keyset.of(cursor, limit));
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Revoke an invitation")
    void revoke(Caller caller, @PathVariable long id) {
        invitations.revoke(caller, id);
    }
}
