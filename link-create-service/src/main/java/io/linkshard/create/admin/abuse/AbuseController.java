package io.linkshard.create.admin.abuse;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.user.User;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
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

/** Bans and host lists. */
@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1/admin")
class AbuseController {
    private final Bans bans;
    private final HostLists hosts;

    AbuseController(Bans bans, HostLists hosts) {
        this.bans = bans;
        this.hosts = hosts;
    }

    @GetMapping("/bans/links")
    @Operation(summary = "List banned links")
    Page<Bans.BannedLink> links(
            Caller caller, @RequestParam @Nullable String cursor, @RequestParam @Nullable Integer limit) {
        return bans.links(caller, Keyset.of(cursor, limit));
    }

    @PostMapping("/bans/links")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Ban a link")
    Bans.BannedLink banLink(Caller caller, Input<NewLinkBan> body) {
        return bans.banLink(caller, body);
    }

    @DeleteMapping("/bans/links/{code}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Lift a link's ban")
    void unbanLink(Caller caller, @PathVariable String code, @RequestParam @Nullable String domain) {
        bans.unbanLink(caller, code, domain);
    }

    @GetMapping("/bans/users")
    @Operation(summary = "List banned users")
    Page<User> users(Caller caller, @RequestParam @Nullable String cursor, @RequestParam @Nullable Integer limit) {
        return bans.users(caller, Keyset.of(cursor, limit));
    }

    @PostMapping("/bans/users")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Ban a user, with their keys and the links they made")
    User banUser(Caller caller, Input<NewUserBan> body) {
        return bans.banUser(caller, body);
    }

    @DeleteMapping("/bans/users/{username}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Lift a user's ban")
    void unbanUser(Caller caller, @PathVariable String username) {
        bans.unbanUser(caller, username);
    }

    @GetMapping("/blocked-hosts")
    @Operation(summary = "List blocked hosts")
    Page<HostLists.ListedHost> blocked(
            Caller caller, @RequestParam @Nullable String cursor, @RequestParam @Nullable Integer limit) {
        return hosts.list(caller, HostListKind.BLOCKED, Keyset.of(cursor, limit));
    }

    @PostMapping("/blocked-hosts")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Block a host, with the links that already lead there")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(implementation = NewHost.class)))
    HostLists.ListedHost block(Caller caller, Input<NewHost> body) {
        return hosts.add(caller, HostListKind.BLOCKED, body);
    }

    @DeleteMapping("/blocked-hosts/{host}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Unblock a host")
    void unblock(Caller caller, @PathVariable String host) {
        hosts.remove(caller, HostListKind.BLOCKED, host);
    }

    @GetMapping("/allowed-hosts")
    @Operation(summary = "List allowed hosts")
    Page<HostLists.ListedHost> allowed(
            Caller caller, @RequestParam @Nullable String cursor, @RequestParam @Nullable Integer limit) {
        return hosts.list(caller, HostListKind.ALLOWED, Keyset.of(cursor, limit));
    }

    @PostMapping("/allowed-hosts")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Allow a host; from the first one on, new links may lead to no others")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(implementation = NewHost.class)))
    HostLists.ListedHost allow(Caller caller, Input<NewHost> body) {
        return hosts.add(caller, HostListKind.ALLOWED, body);
    }

    @DeleteMapping("/allowed-hosts/{host}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Take a host off the allowed list")
    void disallow(Caller caller, @PathVariable String host) {
        hosts.remove(caller, HostListKind.ALLOWED, host);
    }
}
