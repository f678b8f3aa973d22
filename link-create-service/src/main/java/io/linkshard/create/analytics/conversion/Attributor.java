package io.linkshard.create.analytics.conversion;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.analytics.store.ClickIds;
import io.linkshard.create.analytics.store.ClickProgressStore;
import io.linkshard.create.analytics.store.ConversionStore;
import io.linkshard.create.analytics.store.ParsedClick;
import io.linkshard.create.analytics.store.StoredConversion;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.store.EventOutbox;
import io.linkshard.create.link.store.LinkReader;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Stores a conversion with its link and its click.
 *
 * <p>A conversion may come before its click has been counted. One that names a click, or a person with several links,
 * then waits. One whose link is certain counts at once, and gets its click later. Every attempt is safe to repeat.
 */
@Component
final class Attributor {
    /** A click that has not come by then was lost with a redirect node. */
    static final Duration MAX_WAIT = Duration.ofDays(7);

    private static final Logger log = LoggerFactory.getLogger(Attributor.class);

    /** A sender's clock may be behind, or give whole seconds, and so put a sale before its own click. */
    private static final Duration CLOCK_ERROR = Duration.ofMinutes(1);

    private static final Duration MAX_PAUSE = Duration.ofMinutes(1);
    private static final int CLICKS_COMPARED = 20;

    private final ReceiptStore receipts;
    private final ConversionStore conversions;
    private final ClickFinder clicks;
    private final ClickProgressStore progress;
    private final LinkReader links;
    private final Clock clock;

    /** @param settled whether no click that is still on its way could change it */
    private record Attribution(Link link, @Nullable ParsedClick click, boolean settled) {}

    Attributor(
            ReceiptStore receipts,
            ConversionStore conversions,
            ClickFinder clicks,
            ClickProgressStore progress,
            LinkReader links,
            Clock clock) {
        this.receipts = receipts;
        this.conversions = conversions;
        this.clicks = clicks;
        this.progress = progress;
        this.links = links;
        this.clock = clock;
    }

    void attempt(ReceiptStore.Receipt receipt) {
        PendingConversion pending = requireNonNull(receipt.pending());
        boolean overdue = clock.instant().isAfter(pending.receivedAt().plus(MAX_WAIT));
        Optional<Attribution> found = pending.clickId() != null
                ? byClick(receipt.workspaceId(), pending.clickId())
                : byLinks(pending, overdue);
        found.ifPresent(
                attribution -> receipts.locked(receipt, current -> store(current, pending.receivedAt(), attribution)));
        if (found.isEmpty() && overdue) {
            log.warn(
                    "Dropping a conversion of workspace {}: its click {} was never counted",
                    receipt.workspaceId(),
                    pending.clickId());
            receipts.delete(receipt);
        } else if (found.filter(Attribution::settled).isEmpty()) {
            postpone(receipt);
        }
    }

    /** The longer it has waited, the longer the pause. */
    void postpone(ReceiptStore.Receipt receipt) {
        Instant now = clock.instant();
        long waited = Duration.between(requireNonNull(receipt.pending()).receivedAt(), now)
                .toMillis();
        receipts.postpone(receipt, now.plusMillis(Math.min(MAX_PAUSE.toMillis(), 1000 + waited / 10)));
    }

    private Optional<Attribution> byClick(long workspaceId, String clickId) {
        return clicks.byId(workspaceId, ClickIds.parse(clickId))
                .flatMap(click -> links.find(click.key()).map(link -> new Attribution(link, click, true)));
    }

    /** The link that was clicked last, or else the newest. */
    private Optional<Attribution> byLinks(PendingConversion pending, boolean overdue) {
        Instant until = Collections.min(
                List.of(pending.time().plus(CLOCK_ERROR), pending.receivedAt().plusMillis(1)));
        // Asked before the clicks are read, so that it never promises more than they hold.
        boolean settled = overdue || progress.isCounted(pending.keys(), until);
        if (!settled && pending.links().size() > 1) {
            return Optional.empty();
        }
        List<ParsedClick> last = pending.keys().stream()
                .map(key -> clicks.lastBefore(key, until, CLICKS_COMPARED))
                .filter(some -> !some.isEmpty())
                .max(Comparator.comparingLong(some -> some.get(0).time()))
                .orElse(List.of());
        return links.find(last.isEmpty() ? pending.keys().get(0) : last.get(0).key())
                .map(link -> new Attribution(link, isOnePersons(link, last) ? last.get(0) : null, settled));
    }

    /** The last click on a link that many people use says nothing about the one who bought. */
    private static boolean isOnePersons(Link link, List<ParsedClick> last) {
        long visitors =
                last.stream().map(click -> click.visit().visitor()).distinct().count();
        return visitors == 1 || (visitors > 1 && link.options().externalId() != null);
    }

    private void store(ReceiptStore.Receipt receipt, Instant receivedAt, Attribution found) {
        PendingConversion pending = receipt.pending();
        // Meanwhile another attempt may have settled it, or it may have been deleted and sent anew.
        if (pending == null || !pending.receivedAt().equals(receivedAt)) {
            return;
        }
        LinkKey link = found.link().key();
        String clickId =
                found.click() == null ? null : ClickIds.format(found.click().id());
        var conversion = new StoredConversion(
                link,
                receipt.digest(),
                pending.sentId(),
                pending.name(),
                pending.amount(),
                pending.time(),
                clickId,
                "");
        conversions.put(found.link(), conversion, found.click(), event(receipt, receivedAt, conversion));
        receipts.setLink(receipt, link);
        if (found.settled()) {
            receipts.settle(receipt);
        }
    }

    private static EventOutbox.Event event(
            ReceiptStore.Receipt receipt, Instant receivedAt, StoredConversion conversion) {
        Map<String, Object> data = new LinkedHashMap<>();
        Optional.ofNullable(conversion.sentId()).ifPresent(id -> data.put("id", id));
        data.put("name", conversion.name());
        Optional.ofNullable(conversion.amount()).ifPresent(sum -> {
            data.put("amount", sum.amount());
            data.put("currency", sum.currency());
        });
        Optional.ofNullable(conversion.clickId()).ifPresent(id -> data.put("clickId", id));
        return new EventOutbox.Event(
                EventOutbox.CONVERSION_CREATED,
                receipt.workspaceId(),
                receipt.digest() + "@" + receivedAt.toEpochMilli(),
                conversion.time(),
                conversion.link(),
                data);
    }
}
