package io.linkshard.create.analytics.store;

import io.linkshard.common.code.LinkKey;

/**
 * A click as the scanner check sees it.
 *
 * @param visitor stands for the full address and the User-Agent
 * @param agent see {@link ScannerSignals}, as for {@code bare}
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record RecentClick(
        byte[] id, long time, long workspace, String network, LinkKey link, int visitor, int agent, boolean bare) {

    public ClickRef ref() {
        return new ClickRef(link.shard(), id);
    }
}
