package io.linkshard.create.admin.abuse;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.user.User;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.openapi.About;
import io.linkshard.create.platform.openapi.Doc;
import io.linkshard.create.platform.problem.JsonBody;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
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

/** Bans and host lists. */
@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1/admin")
class AbuseController {
    private final Bans bans;
    private final HostLists hosts;

    record NewLinkBan(
            @About(value = "A short URL, or a code on the default domain", example = "promo")
            String link,

            @Nullable String reason) {}

    record NewUserBan(
            @About(example = "ann") String username,
            @Nullable String reason) {}

    AbuseController(Bans bans, HostLists hosts) {
        this.bans = bans;
        this.hosts = hosts;
    }

    @GetMapping("/bans/links")
    @Doc("List banned links")
    Page<Bans.BannedLink> links(
            Caller caller, @RequestParam @Nullable String cursor, @RequestParam @Nullable Integer limit) {
        return bans.links(caller, Keyset.of(cursor, limit));
    }

    @PostMapping("/bans/links")
    @ResponseStatus(HttpStatus.CREATED)
    @Doc(value = "Ban a link", body = NewLinkBan.class, status = 201)
    Bans.BannedLink banLink(Caller caller, HttpServletRequest request) {
        return bans.banLink(caller, JsonBody.read(request));
    }

    @DeleteMapping("/bans/links/{code}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Doc(value = "Lift a link's ban", status = 204)
    void unbanLink(Caller caller, @PathVariable String code, @RequestParam @Nullable String domain) {
        bans.unbanLink(caller, code, domain);
    }

    @GetMapping("/bans/users")
    @Doc("List banned users")
    Page<User> users(Caller caller, @RequestParam @Nullable String cursor, @RequestParam @Nullable Integer limit) {
        return bans.users(caller, Keyset.of(cursor, limit));
    }

    @PostMapping("/bans/users")
    @ResponseStatus(HttpStatus.CREATED)
    @Doc(value = "Ban a user, with their keys and the links they made", body = NewUserBan.class, status = 201)
    User banUser(Caller caller, HttpServletRequest request) {
        return bans.banUser(caller, JsonBody.read(request));
    }

    @DeleteMapping("/bans/users/{username}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Doc(value = "Lift a user's ban", status = 204)
    void unbanUser(Caller caller, @PathVariable String username) {
        bans.unbanUser(caller, username);
    }

    @GetMapping("/blocked-hosts")
    @Doc("List blocked hosts")
    Page<HostLists.ListedHost> blocked(
            Caller caller, @RequestParam @Nullable String cursor, @RequestParam @Nullable Integer limit) {
        return hosts.list(caller, HostLists.Kind.BLOCKED, Keyset.of(cursor, limit));
    }

    @PostMapping("/blocked-hosts")
    @ResponseStatus(HttpStatus.CREATED)
    @Doc(value = "Block a host, with the links that already lead there", body = NewHost.class, status = 201)
    HostLists.ListedHost block(Caller caller, Input<NewHost> body) {
        return hosts.add(caller, HostLists.Kind.BLOCKED, body);
    }

    @DeleteMapping("/blocked-hosts/{host}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Doc(value = "Unblock a host", status = 204)
    void unblock(Caller caller, @PathVariable String host) {
        hosts.remove(caller, HostLists.Kind.BLOCKED, host);
    }

    @GetMapping("/allowed-hosts")
    @Doc("List allowed hosts")
    Page<HostLists.ListedHost> allowed(
            Caller caller, @RequestParam @Nullable String cursor, @RequestParam @Nullable Integer limit) {
        return hosts.list(caller, HostLists.Kind.ALLOWED, Keyset.of(cursor, limit));
    }

    @PostMapping("/allowed-hosts")
    @ResponseStatus(HttpStatus.CREATED)
    @Doc(
            value = "Allow a host; from the first one on, new links may lead to no others",
            body = NewHost.class,
            status = 201)
    HostLists.ListedHost allow(Caller caller, Input<NewHost> body) {
        return hosts.add(caller, HostLists.Kind.ALLOWED, body);
    }

    @DeleteMapping("/allowed-hosts/{host}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Doc(value = "Take a host off the allowed list", status = 204)
    void disallow(Caller caller, @PathVariable String host) {
        hosts.remove(caller, HostLists.Kind.ALLOWED, host);
    }
}
