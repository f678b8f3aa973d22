package io.linkshard.create.analytics.scanner;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.analytics.store.RecentClick;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds the scanners among the clicks that one workspace had from one network.
 *
 * <p>It always takes a burst: different personal links within {@value #WINDOW_MILLIS} ms. It also takes bare headers,
 * or one agent that made nearly all of the burst from few addresses. The more signals there are, the fewer links it
 * takes. A hosting network only lowers the number, because VPNs and remote desktops put people there.
 */
final class ScannerRules {
    static final int WINDOW_MILLIS = 10_000;

    /** A link with more clicks than this is taken to be shared, and is no evidence. */
    static final int MAX_CLICKS_OF_PERSONAL_LINK = 20;

    static final int BARE_FROM_HOSTING = 3;
    static final int BARE_ONE_AGENT = 10;
    static final int BARE = 20;

    /** Above what an office does, whose desktops are all alike and share one address. */
    static final int ONE_AGENT = 80;

    static final int ONE_AGENT_FROM_HOSTING = 50;

    /** Behind a carrier's address there are several kinds of phone. */
    private static final double ONE_AGENT_SHARE = 0.8;

    /** A privacy relay's users may all have one browser, but are spread over its addresses. */
    private static final int LINKS_PER_ADDRESS = 4;

    private ScannerRules() {}

    /** Each of the scanners' clicks, once. */
    static List<RecentClick> scanners(List<RecentClick> clicks, boolean hosting, Predicate<LinkKey> isPersonal) {
        List<RecentClick> personal = clicks.stream()
                .filter(click -> isPersonal.test(click.link()))
                .sorted(Comparator.comparingLong(RecentClick::time))
                .toList();
        List<RecentClick> found = inBursts(personal, hosting);

        // The same messages have shared links too, such as the sender's home page.
        Map<Integer, LongSummaryStatistics> active = new HashMap<>();
        found.forEach(click -> active.computeIfAbsent(click.visitor(), absent -> new LongSummaryStatistics())
                .accept(click.time()));
        for (RecentClick click : clicks) {
            LongSummaryStatistics times = active.get(click.visitor());
            if (times != null
                    && click.time() >= times.getMin()
                    && click.time() <= times.getMax()
                    && !isPersonal.test(click.link())) {
                found.add(click);
            }
        }
        return found;
    }

    private static List<RecentClick> inBursts(List<RecentClick> oldestFirst, boolean hosting) {
        Window all = new Window();
        Window bare = new Window();
        Map<Agent, Window> agents = new HashMap<>();
        // By identity, since a click's id is an array. A bare click is in two windows.
        Set<RecentClick> found = Collections.newSetFromMap(new IdentityHashMap<>());
        for (RecentClick click : oldestFirst) {
            Window agent = agents.computeIfAbsent(new Agent(click.agent(), click.bare()), absent -> new Window());
            all.add(click);
            agent.add(click);
            if (click.bare()) {
                bare.add(click);
                if (bare.links() >= (hosting ? BARE_FROM_HOSTING : BARE)) {
                    bare.reportTo(found);
                } else if (agent.links() >= BARE_ONE_AGENT) {
                    agent.reportTo(found);
                }
            } else if (agent.links() >= (hosting ? ONE_AGENT_FROM_HOSTING : ONE_AGENT)
                    && agent.links() >= ONE_AGENT_SHARE * all.links()
                    && agent.links() >= LINKS_PER_ADDRESS * agent.visitors()) {
                agent.reportTo(found);
            }
        }
        return new ArrayList<>(found);
    }

    private record Agent(int hash, boolean bare) {}

    /** The clicks of the last {@value #WINDOW_MILLIS} ms. */
    private static final class Window {
        private final Deque<RecentClick> clicks = new ArrayDeque<>(1);
        private final Map<LinkKey, Integer> links = new HashMap<>();
        private final Map<Integer, Integer> visitors = new HashMap<>();
        private int unreported;

        void add(RecentClick click) {
            clicks.addLast(click);
            count(click, 1);
            while (clicks.getFirst().time() < click.time() - WINDOW_MILLIS) {
                count(clicks.removeFirst(), -1);
            }
            unreported = Math.min(unreported + 1, clicks.size());
        }

        int links() {
            return links.size();
        }

        int visitors() {
            return visitors.size();
        }

        void reportTo(Set<RecentClick> found) {
            for (Iterator<RecentClick> newestFirst = clicks.descendingIterator(); unreported > 0; unreported--) {
                found.add(newestFirst.next());
            }
        }

        private void count(RecentClick click, int change) {
            links.merge(click.link(), change, Integer::sum);
            links.remove(click.link(), 0);
            visitors.merge(click.visitor(), change, Integer::sum);
            visitors.remove(click.visitor(), 0);
        }
    }
}
