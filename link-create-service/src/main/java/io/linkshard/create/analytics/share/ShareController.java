package io.linkshard.create.analytics.share;

import io.linkshard.create.account.Caller;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.ConsoleUrl;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.servlet.http.HttpServletRequest;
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

@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1/shares")
class ShareController {
    private final Shares shares;
    private final ConsoleUrl console;

    ShareController(Shares shares, ConsoleUrl console) {
        this.shares = shares;
        this.console = console;
    }

    @GetMapping
    @Operation(summary = "List shared reports, newest first")
    Page<ShareView> list(
            Caller caller,
            @RequestParam @Nullable String cursor,
            @RequestParam @Nullable Integer limit,
            HttpServletRequest request) {
        return shares.list(caller, Keyset.of(cursor, limit), console.of(request));
    }

    @PostMapping
    @Operation(summary = "Share the report of a link, group, tag or import with people who have no account")
    @ResponseStatus(HttpStatus.CREATED)
    ShareView create(Caller caller, Input<NewShare> body, HttpServletRequest request) {
        return shares.create(caller, body, console.of(request));
    }

    @DeleteMapping("/{id}")
    @Operation(summary = "Revoke a shared report")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void revoke(Caller caller, @PathVariable long id) {
        shares.revoke(caller, id);
    }
}
