package io.linkshard.create.transfer.imports;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.link.LinkOptions;
import java.time.Instant;

/** What an import decides about a link that a row asks for, beyond the rules that hold for every new link. */
final class ImportRules {
    private ImportRules() {}

    /** A link that moves in with its old code may have expired. One that is to be sent to somebody may not. */
    static boolean refusesExpiry(ImportPlan plan, LinkOptions options, boolean hasOwnCode, Instant now) {
        Instant expiry = options.expiresAt();
        boolean movesIn = hasOwnCode && !plan.personal();
        return plan.strict() && !movesIn && expiry != null && !expiry.isAfter(now);
    }

    /** Whether the link that has a row's code can stand for the row: it leads to the same URL and is no less protected. */
    static boolean canStandFor(LinkOptions existing, LinkOptions requested) {
        return existing.url().equals(requested.url())
                && (requested.passwordHash() == null || existing.passwordHash() != null)
                && requireNonNullElse(existing.maxClicks(), Long.MAX_VALUE)
                        <= requireNonNullElse(requested.maxClicks(), Long.MAX_VALUE);
    }
}
