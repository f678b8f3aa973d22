package io.linkshard.create.admin;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.apikey.ApiKey;
import io.linkshard.create.account.apikey.ApiKeys;
import io.linkshard.create.account.user.NewUser;
import io.linkshard.create.account.user.PasswordResets;
import io.linkshard.create.account.user.SecondFactors;
import io.linkshard.create.account.user.User;
import io.linkshard.create.account.user.UserPatch;
import io.linkshard.create.account.user.Users;
import io.linkshard.create.account.workspace.Member;
import io.linkshard.create.account.workspace.Members;
import io.linkshard.create.account.workspace.NewMember;
import io.linkshard.create.account.workspace.NewWorkspace;
import io.linkshard.create.account.workspace.Workspace;
import io.linkshard.create.account.workspace.WorkspacePatch;
import io.linkshard.create.account.workspace.Workspaces;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.job.JobRunStore;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.ConsoleUrl;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Users, workspaces and jobs. */
@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1/admin")
class AdminController {
    private final Users users;
    private final Workspaces workspaces;
    private final Members members;
    private final ApiKeys keys;
    private final JobAdmin jobs;
    private final PasswordResets resets;
    private final SecondFactors factors;
    private final ConsoleUrl consoleUrl;

    AdminController(
            Users users,
            Workspaces workspaces,
            Members members,
            ApiKeys keys,
            JobAdmin jobs,
            PasswordResets resets,
            SecondFactors factors,
            ConsoleUrl consoleUrl) {
        this.users = users;
        this.workspaces = workspaces;
        this.members = members;
        this.keys = keys;
        this.jobs = jobs;
        this.resets = resets;
        this.factors = factors;
        this.consoleUrl = consoleUrl;
    }

    @GetMapping("/users")
    @Operation(summary = "List users")
    Page<User> users(
            Caller caller,
            @Parameter(description = "The start of a username") @RequestParam @Nullable String q,
            @RequestParam @Nullable String cursor,
            @RequestParam @Nullable Integer limit) {
        return users.list(caller, q, false, Keyset.of(cursor, limit));
    }

    @PostMapping("/users")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Make a user, with a workspace and a key")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(implementation = NewUser.class)))
    Users.Created createUser(Caller caller, Input<NewUser> body) {
        return users.create(caller, body);
    }

    @GetMapping("/users/{username}")
    @Operation(summary = "Read a user")
    User user(Caller caller, @PathVariable String username) {
        return users.get(caller, username);
    }

    @PatchMapping("/users/{username}")
    @Operation(summary = "Disable a user, or set their password, e-mail address or whether they are an administrator")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(implementation = UserPatch.class)))
    User updateUser(Caller caller, @PathVariable String username, Input<UserPatch> body) {
        return users.update(caller, username, body);
    }

    @PostMapping("/users/{username}/password-reset")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Make a link with which a user chooses a new password, once and within a day")
    PasswordResets.ResetLink createResetLink(Caller caller, @PathVariable String username, HttpServletRequest request) {
        return resets.create(caller, username, consoleUrl.of(request));
    }

    @DeleteMapping("/users/{username}/second-factor")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Remove a user's second factor")
    void removeSecondFactor(Caller caller, @PathVariable String username) {
        factors.reset(caller, username);
    }

    @GetMapping("/workspaces")
    @Operation(summary = "List workspaces")
    Page<Workspace> workspaces(
            Caller caller,
            @Parameter(description = "The start of a name") @RequestParam @Nullable String q,
            @RequestParam @Nullable String cursor,
            @RequestParam @Nullable Integer limit) {
        return workspaces.list(caller, q, Keyset.of(cursor, limit));
    }

    @PostMapping("/workspaces")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Make a further workspace for a user")
    @RequestBody(
            content = @Content(mediaType = "application/json", schema = @Schema(implementation = NewWorkspace.class)))
    Workspace createWorkspace(Caller caller, Input<NewWorkspace> body) {
        return workspaces.create(caller, body);
    }

    @PatchMapping("/workspaces/{workspaceId}")
    @Operation(summary = "Set a workspace's name or quota")
    @RequestBody(
            content = @Content(mediaType = "application/json", schema = @Schema(implementation = WorkspacePatch.class)))
    Workspace updateWorkspace(Caller caller, @PathVariable long workspaceId, Input<WorkspacePatch> body) {
        return workspaces.update(caller, workspaceId, body, null);
    }

    @GetMapping("/workspaces/{workspaceId}/members")
    @Operation(summary = "List any workspace's members")
    Page<Member> members(
            Caller caller,
            @PathVariable long workspaceId,
            @RequestParam @Nullable String cursor,
            @RequestParam @Nullable Integer limit) {
        return members.listOf(caller, workspaceId, Keyset.of(cursor, limit));
    }

    @PostMapping("/workspaces/{workspaceId}/members")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Add a user to any workspace, or give a member a higher role")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(implementation = NewMember.class)))
    Member addMember(Caller caller, @PathVariable long workspaceId, Input<NewMember> body) {
        return members.addTo(caller, workspaceId, body);
    }

    @GetMapping("/workspaces/{workspaceId}/keys")
    @Operation(summary = "List any workspace's keys, to change or revoke them under /keys")
    Page<ApiKey> keys(
            Caller caller,
            @PathVariable long workspaceId,
            @RequestParam @Nullable String cursor,
            @RequestParam @Nullable Integer limit) {
        return keys.listOf(caller, workspaces.get(caller, workspaceId).id(), Keyset.of(cursor, limit));
    }

    @GetMapping("/jobs")
    @Operation(summary = "List the background jobs and their last runs")
    Page<JobRunStore.Run> jobs(
            Caller caller, @RequestParam @Nullable String cursor, @RequestParam @Nullable Integer limit) {
        return jobs.list(caller, Keyset.of(cursor, limit));
    }

    @PostMapping("/jobs/{name}/run")
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(summary = "Run a job now; it has succeeded when requestedAt is null again")
    JobRunStore.Run run(Caller caller, @PathVariable String name) {
        return jobs.runNow(caller, name);
    }
}
