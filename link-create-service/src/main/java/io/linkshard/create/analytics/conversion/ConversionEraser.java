package io.linkshard.create.analytics.conversion;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.analytics.store.ClickScope;
import io.linkshard.create.analytics.store.ConversionStore;
import io.linkshard.create.analytics.store.StoredConversion;
import io.linkshard.create.analytics.store.ValueRenaming;
import io.linkshard.create.link.ErasedId;
import io.linkshard.create.platform.web.Page;
import java.util.Collection;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Erases a person from conversions. Amounts stay, and a conversion that is sent again still counts once. */
@Component
public final class ConversionEraser {
    private final ReceiptStore receipts;
    private final ConversionStore store;

    ConversionEraser(ReceiptStore receipts, ConversionStore store) {
        this.receipts = receipts;
        this.store = store;
    }

    /** Those of the person's links lose the sender's id, and so does any other whose id has the person's in it. */
    public void erase(long workspaceId, Collection<LinkKey> links, ErasedId person, ValueRenaming renaming) {
        Set<LinkKey> theirs = Set.copyOf(links);
        for (ReceiptStore.Receipt receipt : receipts.pending(workspaceId)) {
            PendingConversion pending = requireNonNull(receipt.pending());
            if (pending.keys().stream().anyMatch(theirs::contains)
                    || person.isInSendersId(pending.sentId())
                    || person.isNamedIn(pending.name())) {
                receipts.setPending(receipt, pending.renamed(null, person.removeFrom(pending.name())));
            }
        }
        links.forEach(link -> store.eraseOfLink(link, renaming));
        String cursor = null;
        do {
            Page<StoredConversion> page =
                    store.page(ClickScope.ofWorkspace(workspaceId), ClickFilter.CLICKS, null, cursor, 2_000);
            page.items().stream()
                    .filter(stored -> person.isInSendersId(stored.sentId()) || person.isNamedIn(stored.name()))
                    .forEach(stored -> store.rename(stored, null, person.removeFrom(stored.name())));
            cursor = page.nextCursor();
        } while (cursor != null);
    }
}
