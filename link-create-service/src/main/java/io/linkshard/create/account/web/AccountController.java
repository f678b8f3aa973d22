package io.linkshard.create.account.web;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.net.TrustedProxies;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.SignIn;
import io.linkshard.create.account.apikey.ApiKey;
import io.linkshard.create.account.apikey.ApiKeys;
import io.linkshard.create.account.user.PasswordChange;
import io.linkshard.create.account.user.Registration;
import io.linkshard.create.account.user.SignIns;
import io.linkshard.create.account.user.Users;
import io.linkshard.create.account.workspace.Workspaces;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Client;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.security.SecurityRequirements;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.validation.constraints.NotNull;
import org.hibernate.validator.constraints.CodePointLength;
import org.hibernate.validator.constraints.Range;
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
    private final SignIns signIns;
    private final Users users;
    private final ApiKeys keys;
    private final TrustedProxies proxies;
    private final Workspaces workspaces;

    record SignInRequest(
            @Schema(example = "ann") @NotNull @CodePointLength(max = 200)
            String username,

            @Schema(example = "correct horse battery") @NotNull @CodePointLength(max = 1000)
            String password,

            @Schema(description = "By default, the one that the user joined first") @Range(min = 1) @Nullable
            Long workspaceId,

            @Schema(description = "For a user with a second factor: the code from their app, or a recovery code")
            @CodePointLength(max = 100)
            @Nullable
            String otp) {
        @Override
        public String toString() {
            return "SignInRequest " + username;
        }
    }

    record Me(
            long userId,
            String username,
            long workspaceId,
            Role role,
            boolean admin,
            @Nullable Long keyId) {}

    AccountController(SignIns signIns, Users users, ApiKeys keys, TrustedProxies proxies, Workspaces workspaces) {
        this.signIns = signIns;
        this.users = users;
        this.keys = keys;
        this.proxies = proxies;
        this.workspaces = workspaces;
    }

    @PostMapping("/register")
    @Operation(summary = "Make an account, where registration is open")
    @RequestBody(
            content = @Content(mediaType = "application/json", schema = @Schema(implementation = Registration.class)))
    @ApiResponse(responseCode = "201")
    @SecurityRequirements
    ResponseEntity<Users.Created> register(Input<Registration> body, HttpServletRequest request) {
        return ResponseEntity.status(HttpStatus.CREATED)
                .body(signIns.registerWithKey(body, Client.of(request, proxies)));
    }

    @PostMapping("/sign-in")
    @Operation(summary = "Trade a password for a key that lasts 12 hours")
    @RequestBody(
            content = @Content(mediaType = "application/json", schema = @Schema(implementation = SignInRequest.class)))
    @ApiResponse(responseCode = "201")
    @SecurityRequirements
    ResponseEntity<ApiKey> signIn(Input<SignInRequest> body, HttpServletRequest request) {
        SignInRequest given = body.valid();
        Long workspaceId = given.workspaceId();
        Client client = Client.of(request, proxies);
        SignIn signIn = signIns.signIn(given.username(), given.password(), requireNonNullElse(given.otp(), ""), client);
        Caller caller = signIns.caller(signIn, workspaceId, client)
                .filter(found -> workspaceId == null || found.workspaceId() == workspaceId)
                .orElseThrow(() -> ApiException.invalid("workspaceId", Message.of("account.not-own-workspace")));
        if (signIns.lacksSecondFactor(
                users.current(caller), workspaces.current(caller).requireSecondFactor())) {
            throw new ApiException(ErrorType.FORBIDDEN, Message.of("account.second-factor-required"));
        }
        signIns.recordSignIn(caller, "password");
        return ResponseEntity.status(HttpStatus.CREATED).body(keys.createForSignIn(caller, signIn));
    }

    @GetMapping("/me")
    @Operation(summary = "Say whose key this is, and what it may do")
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
    @Operation(summary = "Change the password of the key's user")
    @RequestBody(
            content = @Content(mediaType = "application/json", schema = @Schema(implementation = PasswordChange.class)))
    @ApiResponse(responseCode = "204")
    ResponseEntity<Void> changePassword(Caller caller, Input<PasswordChange> body) {
        signIns.changePassword(caller, body);
        return ResponseEntity.noContent().build();
    }
}
