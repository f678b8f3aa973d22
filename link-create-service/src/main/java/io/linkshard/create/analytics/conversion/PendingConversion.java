package io.linkshard.create.analytics.conversion;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.Revenue;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A checked conversion that is not yet attributed for good, as its receipt stores it in JSON.
 *
 * @param sentId null once it has been erased
 * @param links those that it may belong to, newest first; empty if it names a click
 */
record PendingConversion(
        @Nullable String sentId,
        String name,
        @Nullable Revenue amount,
        Instant time,
        Instant receivedAt,
        @Nullable String clickId,
        List<Candidate> links) {

    record Candidate(int domain, String code) {
        static Candidate of(Link link) {
            return new Candidate(link.key().domainId(), link.key().code().value());
        }

        LinkKey key() {
            return LinkKey.of(domain, code);
        }
    }

    PendingConversion {
        links = Json.orEmpty(links);
    }

    List<LinkKey> keys() {
        return links.stream().map(Candidate::key).toList();
    }

    PendingConversion renamed(@Nullable String newId, String newName) {
        return new PendingConversion(newId, newName, amount, time, receivedAt, clickId, links);
    }
}
