package io.linkshard.create.account.limit;

import io.linkshard.create.platform.web.HttpSettings;
import io.linkshard.create.platform.web.WorkspaceLimit;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import org.springframework.stereotype.Component;

/**
 * What one workspace may have in progress on this instance. {@link FairnessConfiguration} applies it by path; a route
 * that finds its caller by itself must take its own permits.
 */
@Component
public final class FairShares {
    private static final Duration MAX_WAIT = Duration.ofSeconds(10);

    public final WorkspaceLimit requests;
    public final WorkspaceLimit queries;
    final WorkspaceLimit downloads;

    FairShares(FairnessSettings settings, HttpSettings http, MeterRegistry meters) {
        requests = new WorkspaceLimit("workspace_requests", http.maxRequests() / 2, Duration.ZERO, meters);
        queries = new WorkspaceLimit("queries", settings.queries(), MAX_WAIT, meters);
        downloads = new WorkspaceLimit("downloads", settings.downloads(), MAX_WAIT, meters);
    }
}
