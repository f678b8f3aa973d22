package io.linkshard.create.shortdomain;

import io.linkshard.create.account.Caller;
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
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Short domains. */
@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1")
class DomainController {
    private final DomainRegistry registry;

    DomainController(DomainRegistry registry) {
        this.registry = registry;
    }

    @GetMapping("/domains")
    @Operation(summary = "List the workspace's short domains")
    Page<DomainView> list(Caller caller, @RequestParam @Nullable String cursor, @RequestParam @Nullable Integer limit) {
        return registry.list(caller, Keyset.of(cursor, limit));
    }

    @GetMapping("/admin/domains")
    @Operation(summary = "List all short domains")
    Page<DomainView> listAll(
            Caller caller, @RequestParam @Nullable String cursor, @RequestParam @Nullable Integer limit) {
        return registry.listAll(caller, Keyset.of(cursor, limit));
    }

    @PostMapping("/admin/domains")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Register a short domain")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(implementation = NewDomain.class)))
    DomainView register(Caller caller, Input<NewDomain> body) {
        return registry.register(caller, body);
    }

    @PatchMapping("/admin/domains/{host}")
    @Operation(summary = "Change or retire a short domain")
    @RequestBody(
            content = @Content(mediaType = "application/json", schema = @Schema(implementation = DomainPatch.class)))
    DomainView update(Caller caller, @PathVariable String host, Input<DomainPatch> body) {
        return registry.update(caller, host, body);
    }

    @PutMapping("/admin/domains/{host}/workspaces/{workspaceId}")
    @Operation(summary = "Grant a domain to a workspace")
    DomainView grant(Caller caller, @PathVariable String host, @PathVariable long workspaceId) {
        return registry.grant(caller, host, workspaceId);
    }

    @DeleteMapping("/admin/domains/{host}/workspaces/{workspaceId}")
    @Operation(summary = "Take a grant back; the workspace's links stay")
    DomainView revoke(Caller caller, @PathVariable String host, @PathVariable long workspaceId) {
        return registry.revoke(caller, host, workspaceId);
    }
}
