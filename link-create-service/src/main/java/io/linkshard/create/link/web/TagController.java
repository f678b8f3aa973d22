package io.linkshard.create.link.web;

import io.linkshard.create.account.Caller;
import io.linkshard.create.link.bulk.BulkEditController;
import io.linkshard.create.link.bulk.BulkEditView;
import io.linkshard.create.link.bulk.TagEdits;
import io.linkshard.create.link.search.Tags;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Page;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1/tags")
class TagController {
    private final Tags tags;
    private final TagEdits edits;

    TagController(Tags tags, TagEdits edits) {
        this.tags = tags;
        this.edits = edits;
    }

    @GetMapping
    @Operation(summary = "List the tags by name, each with its number of links")
    Page<Tags.Tag> list(Caller caller, @RequestParam @Nullable String cursor, @RequestParam @Nullable Integer limit) {
        return tags.list(caller.workspaceId(), cursor, Page.limit(limit));
    }

    @PatchMapping("/{name}")
    @Operation(summary = "Rename a tag on all of its links, or merge it into another")
    @ApiResponse(responseCode = "202")
    ResponseEntity<BulkEditView> rename(Caller caller, @PathVariable String name, Input<TagEdits.TagName> body) {
        return BulkEditController.accepted(edits.rename(caller, name, body));
    }

    @DeleteMapping("/{name}")
    @Operation(summary = "Take a tag off all of its links")
    @ApiResponse(responseCode = "202")
    ResponseEntity<BulkEditView> delete(Caller caller, @PathVariable String name) {
        return BulkEditController.accepted(edits.delete(caller, name));
    }
}
