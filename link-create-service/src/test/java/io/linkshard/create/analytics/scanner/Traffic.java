package io.linkshard.create.analytics.scanner;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.analytics.store.RecentClick;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;

/**
 * Simulated visits from one network. They are model-labelled: who is a scanner and who is a person follows from how
 * each was made, and no real traffic stands behind them.
 */
final class Traffic {
    static final LinkKey PUBLIC_LINK = LinkKey.of(0, "public");

    private final Random random;
    private int links;

    Traffic(long seed) {
        random = new Random(seed);
    }

    /** 500 personal links in 2 to 20 seconds, from 2 to 8 addresses. */
    List<RecentClick> scanner(boolean bare, int agents) {
        int millis = 2000 + random.nextInt(18_000);
        int addresses = 2 + random.nextInt(7);
        return visits(
                500,
                () -> random.nextInt(millis),
                () -> random.nextInt(addresses),
                () -> 100 + random.nextInt(agents),
                bare);
    }

    /** 300 phones behind 1 to 254 addresses. The commonest of five kinds is more than half of them. */
    List<RecentClick> carrier() {
        int addresses = List.of(1, 4, 16, 254).get(random.nextInt(4));
        return visits(
                300,
                this::afterTheMessage,
                () -> random.nextInt(addresses),
                () -> Math.max(0, random.nextInt(9) - 4),
                false);
    }

    /** 40 alike desktops behind one address. */
    List<RecentClick> office() {
        return visits(40, this::afterTheMessage, () -> 1, () -> 7, false);
    }

    /** 300 alike phones, spread over a privacy relay's addresses. */
    List<RecentClick> relay() {
        return visits(300, this::afterTheMessage, () -> random.nextInt(254), () -> 0, false);
    }

    /** 2,000 people with one browser behind one address, all on one link. */
    List<RecentClick> crowd(boolean bare) {
        return visits(2000, () -> random.nextInt(5000), () -> 1, () -> 0, bare).stream()
                .map(click -> on(PUBLIC_LINK, click))
                .toList();
    }

    List<RecentClick> visits(int count, LongSupplier time, IntSupplier address, IntSupplier agents, boolean bare) {
        List<RecentClick> clicks = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int agent = agents.getAsInt();
            LinkKey link = LinkKey.of(0, "personal" + links++);
            clicks.add(new RecentClick(
                    new byte[16],
                    time.getAsLong(),
                    1,
                    "203.0.113.0",
                    link,
                    agent * 1000 + address.getAsInt(),
                    agent,
                    bare));
        }
        return clicks;
    }

    static RecentClick on(LinkKey link, RecentClick click) {
        return new RecentClick(
                click.id(),
                click.time(),
                click.workspace(),
                click.network(),
                link,
                click.visitor(),
                click.agent(),
                click.bare());
    }

    /** Within half a minute, and more than half in the first ten seconds. */
    private long afterTheMessage() {
        return (long) (30_000 * Math.pow(random.nextDouble(), 2));
    }
}
