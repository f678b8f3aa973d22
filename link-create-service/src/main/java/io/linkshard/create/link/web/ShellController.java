package io.linkshard.create.link.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.linkshard.common.Json;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.link.idempotency.IdempotencyKeys;
import io.linkshard.create.link.input.LinkInput;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.FormFields;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

/** For shells and screenshot tools: a form field in, the short URL out as plain text. */
@RestController
@InRole(ServiceRole.API)
class ShellController {
    private final CreateHandler handler;

    record ShellForm(
            @Schema(example = "https://example.com/spring") String url,
            @Nullable String code,
            @Nullable String title,
            @Nullable String domain,
            @Nullable String group) {}

    ShellController(CreateHandler handler) {
        this.handler = handler;
    }

    @PostMapping("/create")
    @Operation(summary = "Make a link from a form, and get its short URL as text")
    @RequestBody(
            content = {
                @Content(
                        mediaType = MediaType.APPLICATION_FORM_URLENCODED_VALUE,
                        schema = @Schema(implementation = ShellForm.class)),
                @Content(
                        mediaType = MediaType.MULTIPART_FORM_DATA_VALUE,
                        schema = @Schema(implementation = ShellForm.class))
            })
    @ApiResponse(responseCode = "201", content = @Content(mediaType = MediaType.TEXT_PLAIN_VALUE))
    @ApiResponse(responseCode = "200", content = @Content(mediaType = MediaType.TEXT_PLAIN_VALUE))
    ResponseEntity<String> create(
            Caller caller,
            @Parameter(description = IdempotencyKeys.MEANING) @RequestHeader(IdempotencyKeys.HEADER) @Nullable
                    String idempotencyKey,
            HttpServletRequest request) {
        caller.require(Role.EDITOR);
        ObjectNode body = Json.MAPPER.createObjectNode();
        FormFields.of(request).forEach((name, values) -> {
            // Most often this is the rest of a URL whose '&' was not encoded: shortening half of it would be worse.
            if (!Set.of("url", "code", "title", "domain", "group").contains(name) || values.size() > 1) {
                throw ApiException.invalid(Text.abbreviate(name, 100), Message.of("link.unknown-form-field"));
            }
            body.put(name, values.get(0));
        });
        ItemResult result = handler.createOne(caller, "shell", idempotencyKey, Input.ofJson(body, LinkInput.class));
        return ResponseEntity.status(result.status())
                .contentType(new MediaType(MediaType.TEXT_PLAIN, UTF_8))
                .body(requireNonNull(result.link()).shortUrl() + "\n");
    }
}
