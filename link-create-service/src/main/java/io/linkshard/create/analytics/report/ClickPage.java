package io.linkshard.create.analytics.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of a link's visits.
 *
 * @param nextCursor null on the last page. A page may be short, even empty, and still have one.
 * @param completeFrom null unless the click log has lost visits in the range, all from before this time
 */
public record ClickPage(
        List<ClickView> items,
        @Nullable String nextCursor,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Instant completeFrom) {}
