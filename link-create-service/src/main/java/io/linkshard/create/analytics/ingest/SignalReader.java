package io.linkshard.create.analytics.ingest;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.linkshard.common.click.ClickEvent;
import io.linkshard.common.net.IpAddresses;
import io.linkshard.create.analytics.store.ScannerSignals;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes from a click's event what the scanner check needs. */
final class SignalReader {
    private static final int HURRY_MILLIS = 10_000;

    private record LastClick(int link, long time) {}

    /** By visitor. It holds only what this instance has read, so it raises doubt and decides nothing. */
    private final Cache<String, LastClick> lastClicks =
            Caffeine.newBuilder().maximumSize(20_000).executor(Runnable::run).build();

    /** Null for a click that is never judged: one by curl or wget, or from an address that is not public. */
    @Nullable
    ScannerSignals read(ClickEvent event) {
        byte[] address = event.address() == null ? null : IpAddresses.parse(event.address());
        String userAgent = Objects.requireNonNullElse(event.userAgent(), "");
        if (address == null || !isPublic(address) || BotAgents.isCommandLine(userAgent)) {
            return null;
        }
        boolean bare = event.bareHeaders();
        LastClick click = new LastClick(event.code().hashCode(), event.time());
        LastClick last = lastClicks.asMap().put(event.visitor(), click);
        boolean hurried =
                last != null && last.link() != click.link() && Math.abs(last.time() - click.time()) <= HURRY_MILLIS;
        return new ScannerSignals(Objects.hash(userAgent, event.language()), bare, bare || hurried);
    }

    /** Any other address is a proxy's or a local machine's, and says nothing of who is behind it. */
    private static boolean isPublic(byte[] address) {
        int first = address[0] & 0xFF;
        int second = address[1] & 0xFF;
        if (address.length == 16) {
            // Global unicast, 2000::/3.
            return first >> 5 == 1;
        }
        return switch (first) {
            case 0, 10, 127 -> false;
            case 100 -> second < 64 || second > 127;
            case 169 -> second != 254;
            case 172 -> second < 16 || second > 31;
            case 192 -> second != 168;
            default -> first < 224;
        };
    }
}
