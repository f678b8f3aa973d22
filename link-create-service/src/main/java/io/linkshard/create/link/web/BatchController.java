package io.linkshard.create.link.web;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.link.idempotency.IdempotencyKeys;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.input.JsonBody;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

@RestController
@InRole(ServiceRole.API)
class BatchController {
    private static final JsonBody.Limits LIMITS =
            new JsonBody.Limits(16 << 20, 1_000_000, "links", CreateHandler.MAX_BATCH);

    private final CreateHandler handler;

    BatchController(CreateHandler handler) {
        this.handler = handler;
    }

    @PostMapping("/api/v1/batch")
    @Operation(summary = "Make up to 1,000 links, with a result for each")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(implementation = Batch.class)))
    ResponseEntity<CreateHandler.BatchResult> create(
            Caller caller,
            @Parameter(description = IdempotencyKeys.MEANING) @RequestHeader(IdempotencyKeys.HEADER) @Nullable
                    String idempotencyKey,
            HttpServletRequest request) {
        caller.require(Role.EDITOR);
        Input<Batch> batch = Input.ofJson(JsonBody.read(request, LIMITS), Batch.class);
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_JSON)
                .body(handler.createBatch(caller, idempotencyKey, batch));
    }
}
