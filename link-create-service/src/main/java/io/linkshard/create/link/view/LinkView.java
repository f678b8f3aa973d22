package io.linkshard.create.link.view;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.linkshard.common.Json;
import io.linkshard.common.entry.Preview;
import io.linkshard.common.entry.Rule;
import io.linkshard.common.entry.Variant;
import io.linkshard.create.link.LinkStatus;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.Revenue;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A link as its owner sees it.
 *
 * @param version the value for If-Match
 * @param deletedAt only for a link in the trash, like {@code deletedBy}
 */
public record LinkView(
        String code,
        String domain,
        String shortUrl,
        String url,
        @Schema(implementation = LinkStatus.class) String status,
        @Nullable String title,
        String group,
        List<String> tags,
        @Nullable String externalId,
        boolean enabled,
        @Nullable Instant startsAt,
        @Nullable Instant expiresAt,
        @Nullable String fallbackUrl,
        int redirectStatus,
        boolean forwardQuery,
        @Nullable Long maxClicks,
        boolean hasPassword,
        boolean confirm,
        List<Rule> rules,
        List<Variant> variants,
        boolean forwardPath,
        @Nullable Preview preview,
        @Nullable String clickIdParameter,
        long clicks,
        long botClicks,
        long importedClicks,
        long conversions,
        List<Revenue> revenue,
        @Nullable Instant firstClickAt,
        @Nullable Instant lastClickAt,
        Origin createdBy,
        Instant createdAt,
        Instant updatedAt,
        long version,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Instant deletedAt,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Origin deletedBy) {

    /** An answer that an older instance stored for a retry has no revenue. */
    public LinkView {
        revenue = Json.orEmpty(revenue);
    }
}
