package io.linkshard.create.analytics.scanner;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.audit.AuditLog;
import io.linkshard.create.platform.input.Input;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;
import org.springframework.stereotype.Component;

/** A workspace's switch for the check of behaviour. Bots that name themselves are set apart either way. */
@Component
public final class ScannerCheck {
    private final ScannerCheckStore store;
    private final AuditLog audit;

    public record ScannerCheckSetting(
            @Schema(description = "Whether clicks are moved to the bots for their behaviour", example = "true") @NotNull
            Boolean enabled) {}

    ScannerCheck(ScannerCheckStore store, AuditLog audit) {
        this.store = store;
        this.audit = audit;
    }

    public ScannerCheckSetting get(Caller caller) {
        return new ScannerCheckSetting(store.isEnabled(caller.workspaceId()));
    }

    public ScannerCheckSetting set(Caller caller, Input<ScannerCheckSetting> input) {
        long workspaceId = caller.require(Role.OWNER).workspaceId();
        ScannerCheckSetting setting = input.valid();
        if (store.setEnabled(workspaceId, setting.enabled())) {
            audit.record(caller, "scanner_check.updated", setting.enabled() ? "on" : "off");
        }
        return setting;
    }
}
