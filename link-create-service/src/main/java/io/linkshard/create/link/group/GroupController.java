package io.linkshard.create.link.group;

import io.linkshard.create.account.Caller;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Page;
import io.swagger.v3.oas.annotations.Operation;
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
@RequestMapping("/api/v1/groups")
class GroupController {
    private final GroupEditor groups;

    GroupController(GroupEditor groups) {
        this.groups = groups;
    }

    @GetMapping
    @Operation(summary = "List groups")
    Page<GroupView> list(Caller caller, @RequestParam @Nullable String cursor, @RequestParam @Nullable Integer limit) {
        return groups.list(caller, cursor, Page.limit(limit));
    }

    @PostMapping
    @Operation(summary = "Make a group")
    @ApiResponse(responseCode = "201")
    ResponseEntity<GroupView> create(Caller caller, Input<NewGroup> body) {
        GroupView group = groups.create(caller, body);
        return ResponseEntity.created(URI.create("/api/v1/groups/" + group.id()))
                .body(group);
    }

    @GetMapping("/{group}")
    @Operation(summary = "Read a group, by its id or name")
    GroupView read(Caller caller, @PathVariable String group) {
        return groups.read(caller, group);
    }

    @PatchMapping("/{group}")
    @Operation(summary = "Rename a group or change its defaults")
    GroupView edit(Caller caller, @PathVariable String group, Input<GroupPatch> patch) {
        return groups.edit(caller, group, patch);
    }

    @DeleteMapping("/{group}")
    @Operation(summary = "Delete a group; the default group takes in its links")
    @ApiResponse(responseCode = "204")
    ResponseEntity<Void> delete(Caller caller, @PathVariable String group) {
        groups.delete(caller, group);
        return ResponseEntity.noContent().build();
    }
}
