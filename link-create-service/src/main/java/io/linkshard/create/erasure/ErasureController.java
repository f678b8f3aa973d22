package io.linkshard.create.erasure;

import io.linkshard.create.account.Caller;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1/erasures")
class ErasureController {
    private final Erasures erasures;

    ErasureController(Erasures erasures) {
        this.erasures = erasures;
    }

    @PostMapping
    @Operation(summary = "Erase a person by their external id; this cannot be undone")
    @ApiResponse(responseCode = "202")
    ResponseEntity<ErasureView> start(Caller caller, Input<NewErasure> body) {
        ErasureView erasure = erasures.start(caller, body);
        return ResponseEntity.accepted()
                .location(URI.create("/api/v1/erasures/" + erasure.id()))
                .body(erasure);
    }

    @GetMapping
    @Operation(summary = "List erasures, newest first")
    Page<ErasureView> list(
            Caller caller, @RequestParam @Nullable String cursor, @RequestParam @Nullable Integer limit) {
        return erasures.list(caller, Keyset.of(cursor, limit));
    }

    @GetMapping("/{id}")
    @Operation(summary = "See whether an erasure has finished")
    ErasureView read(Caller caller, @PathVariable long id) {
        return erasures.get(caller, id);
    }
}
