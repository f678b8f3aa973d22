package io.linkshard.create.account.web;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.apikey.ApiKey;
import io.linkshard.create.account.apikey.ApiKeys;
import io.linkshard.create.account.apikey.KeyPatch;
import io.linkshard.create.account.apikey.NewKey;
import io.linkshard.create.account.workspace.Member;
import io.linkshard.create.account.workspace.MemberRole;
import io.linkshard.create.account.workspace.Members;
import io.linkshard.create.account.workspace.NewMember;
import io.linkshard.create.account.workspace.OwnWorkspacePatch;
import io.linkshard.create.account.workspace.Workspace;
import io.linkshard.create.account.workspace.Workspaces;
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
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The caller's workspace, its members and its keys. */
@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1")
class WorkspaceController {
    private final Workspaces workspaces;
    private final Members members;
    private final ApiKeys keys;

    WorkspaceController(Workspaces workspaces, Members members, ApiKeys keys) {
        this.workspaces = workspaces;
        this.members = members;
        this.keys = keys;
    }

    @GetMapping("/workspace")
    @Operation(summary = "Read the workspace and its quota")
    Workspace read(Caller caller) {
        return workspaces.current(caller);
    }

    @PatchMapping("/workspace")
    @Operation(summary = "Rename the workspace, or require a second factor in it")
    @RequestBody(
            content =
                    @Content(
                            mediaType = "application/json",
                            schema = @Schema(implementation = OwnWorkspacePatch.class)))
    Workspace update(Caller caller, Input<OwnWorkspacePatch> body) {
        return workspaces.updateOwn(caller, body);
    }

    @GetMapping("/members")
    @Operation(summary = "List the members")
    Page<Member> members(Caller caller, @RequestParam @Nullable String cursor, @RequestParam @Nullable Integer limit) {
        return members.list(caller, Keyset.of(cursor, limit));
    }

    @PostMapping("/members")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Add a user to the workspace")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(implementation = NewMember.class)))
    Member addMember(Caller caller, Input<NewMember> body) {
        return members.add(caller, body);
    }

    @PatchMapping("/members/{username}")
    @Operation(summary = "Change a member's role")
    @RequestBody(
            content = @Content(mediaType = "application/json", schema = @Schema(implementation = MemberRole.class)))
    Member updateMember(Caller caller, @PathVariable String username, Input<MemberRole> body) {
        return members.update(caller, username, body);
    }

    @DeleteMapping("/members/{username}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Remove a member, and revoke their keys")
    void removeMember(Caller caller, @PathVariable String username) {
        members.remove(caller, username);
    }

    @GetMapping("/keys")
    @Operation(summary = "List the keys")
    Page<ApiKey> keys(Caller caller, @RequestParam @Nullable String cursor, @RequestParam @Nullable Integer limit) {
        return keys.list(caller, Keyset.of(cursor, limit));
    }

    @PostMapping("/keys")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Make a key, which is shown this once")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(implementation = NewKey.class)))
    ApiKey createKey(Caller caller, Input<NewKey> body) {
        return keys.create(caller, body);
    }

    @PatchMapping("/keys/{id}")
    @Operation(summary = "Change a key's name or rate limit")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(implementation = KeyPatch.class)))
    ApiKey updateKey(Caller caller, @PathVariable long id, Input<KeyPatch> body) {
        return keys.update(caller, id, body);
    }

    @DeleteMapping("/keys/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Revoke a key")
    void revokeKey(Caller caller, @PathVariable long id) {
        keys.revoke(caller, id);
    }
}
