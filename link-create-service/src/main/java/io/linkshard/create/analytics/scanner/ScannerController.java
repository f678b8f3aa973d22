package io.linkshard.create.analytics.scanner;

import io.linkshard.create.account.Caller;
import io.linkshard.create.analytics.scanner.ScannerCheck.ScannerCheckSetting;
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
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1")
class ScannerController {
    private final Reclassifications reclassifications;
    private final ScannerCheck check;

    ScannerController(Reclassifications reclassifications, ScannerCheck check) {
        this.reclassifications = reclassifications;
        this.check = check;
    }

    @PostMapping("/reclassifications")
    @Operation(summary = "Count a network's visits as bots' or as clicks")
    @ApiResponse(responseCode = "202")
    ResponseEntity<Reclassification> start(Caller caller, Input<NewReclassification> input) {
        Reclassification job = reclassifications.start(caller, input);
        return ResponseEntity.accepted()
                .location(URI.create("/api/v1/reclassifications/" + job.id()))
                .body(job);
    }

    @GetMapping("/reclassifications")
    @Operation(summary = "List reclassifications, newest first")
    Page<Reclassification> list(
            Caller caller, @RequestParam @Nullable String cursor, @RequestParam @Nullable Integer limit) {
        return reclassifications.list(caller, Keyset.of(cursor, limit));
    }

    @GetMapping("/reclassifications/{id}")
    @Operation(summary = "See how far a reclassification has come")
    Reclassification read(Caller caller, @PathVariable long id) {
        return reclassifications.get(caller, id);
    }

    @GetMapping("/scanner-check")
    @Operation(summary = "See whether the workspace sets scanners apart by their behaviour")
    ScannerCheckSetting readCheck(Caller caller) {
        return check.get(caller);
    }

    @PutMapping("/scanner-check")
    @Operation(summary = "Switch the check of behaviour on or off")
    ScannerCheckSetting setCheck(Caller caller, Input<ScannerCheckSetting> input) {
        return check.set(caller, input);
    }
}
