package io.linkshard.create.account;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.net.TrustedProxies;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.openapi.About;
import io.linkshard.create.platform.openapi.Doc;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Fields;
import io.linkshard.create.platform.problem.JsonBody;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Client;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** A user's own account. */
@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1")
class AccountController {
    private static final Duration SIGN_IN_LIFE = Duration.ofHours(12);

    private final SignIns signIns;
    private final Users users;
    private final ApiKeys keys;
    private final Transactions transactions;
    private final TrustedProxies proxies;
    private final Clock clock;

    record Registration(
            @About(value = "Up to 64 letters, digits and . _ @ + -", example = "ann")
            String username,

            @About(value = "From 8 characters to 72 bytes", example = "correct horse battery")
            String password) {}

    record SignInRequest(
            @About(example = "ann") String username,
            @About(example = "correct horse battery") String password,

            @About("By default, the one that the user joined first") @Nullable
            Long workspaceId) {}

    record PasswordChange(
            @About(example = "correct horse battery") String currentPassword,

            @About(value = "From 8 characters to 72 bytes", example = "staple in the stable")
            String newPassword) {}

    record Me(
            long userId,
            String username,
            long workspaceId,
            Role role,
            boolean admin,
            @Nullable Long keyId) {}

    AccountController(
            SignIns signIns,
            Users users,
            ApiKeys keys,
            Transactions transactions,
            TrustedProxies proxies,
            Clock clock) {
        this.signIns = signIns;
        this.users = users;
        this.keys = keys;
        this.transactions = transactions;
        this.proxies = proxies;
        this.clock = clock;
    }

    @PostMapping("/register")
    @Doc(value = "Make an account, where registration is open", body = Registration.class, status = 201, open = true)
    ResponseEntity<Users.Created> register(HttpServletRequest request) {
        return ResponseEntity.status(HttpStatus.CREATED)
                .body(signIns.registerWithKey(JsonBody.read(request), Client.of(request, proxies)));
    }

    @PostMapping("/sign-in")
    @Doc(
            value = "Trade a password for a key that lasts 12 hours",
            body = SignInRequest.class,
            status = 201,
            open = true)
    ResponseEntity<ApiKey> signIn(HttpServletRequest request) {
        Fields in = new Fields(JsonBody.read(request)).require("username").require("password");
        String username = in.text("username", 200);
        String password = in.text("password", 1000);
        Long workspaceId = in.number("workspaceId", 1, Long.MAX_VALUE);
        in.finish();
        Client client = Client.of(request, proxies);
        SignIn signIn = signIns.signIn(requireNonNull(username), requireNonNull(password), client);
        Caller caller = signIns.caller(signIn, workspaceId, client)
                .filter(found -> workspaceId == null || found.workspaceId() == workspaceId)
                .orElseThrow(() -> ApiException.invalid("workspaceId", Message.of("account.not-own-workspace")));
        var terms = new KeyMapper.Terms(
                "Sign-in", caller.role(), null, clock.instant().plus(SIGN_IN_LIFE), signIn.passwordVersion());
        return ResponseEntity.status(HttpStatus.CREATED)
                .body(transactions.onMain(
                        () -> keys.issue(caller.workspaceId(), caller.userId(), terms, Secrets.newKey())));
    }

    @GetMapping("/me")
    @Doc("Say whose key this is, and what it may do")
    Me me(Caller caller) {
        return new Me(
                caller.userId(),
                users.nameOf(caller.userId()).orElseThrow(),
                caller.workspaceId(),
                caller.role(),
                caller.admin(),
                caller.keyId());
    }

    @PostMapping("/me/password")
    @Doc(value = "Change the password of the key's user", body = PasswordChange.class, status = 204)
    ResponseEntity<Void> changePassword(Caller caller, HttpServletRequest request) {
        signIns.changePassword(caller, JsonBody.read(request));
        return ResponseEntity.noContent().build();
    }
}
