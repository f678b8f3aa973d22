package io.linkshard.create.analytics.conversion;

import io.linkshard.create.account.Caller;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1/conversions")
class ConversionController {
    private final Conversions conversions;

    ConversionController(Conversions conversions) {
        this.conversions = conversions;
    }

    @PostMapping
    @Operation(summary = "Report a sale or another conversion; an id counts once")
    @ApiResponse(responseCode = "201")
    @ApiResponse(responseCode = "200")
    ResponseEntity<ConversionReceipt> record(Caller caller, Input<NewConversion> body) {
        Conversions.Recorded done = conversions.record(caller, body);
        return ResponseEntity.status(done.created() ? HttpStatus.CREATED : HttpStatus.OK)
                .body(done.receipt());
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Take a conversion out of every report, after a refund or a mistake")
    void delete(Caller caller, @PathVariable String id) {
        conversions.delete(caller, id);
    }
}
