package io.linkshard.create.transfer.imports;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * One link that a row asks for.
 *
 * @param body the API's fields, with the import's defaults filled in
 * @param host where the link used to live
 * @param usedClicks of its {@code maxClicks}
 */
record RowLink(
        ObjectNode body,
        @Nullable String host,
        @Nullable Instant createdAt,
        long clicks,
        long usedClicks,
        @Nullable String passwordHash) {}
