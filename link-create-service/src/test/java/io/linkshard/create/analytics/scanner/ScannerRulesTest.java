package io.linkshard.create.analytics.scanner;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.analytics.store.RecentClick;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The traffic is simulated and model-labelled. Each rate must hold for the worst of the seeds. */
class ScannerRulesTest {
    private static final int SEEDS = 200;

    private final Traffic traffic = new Traffic(1);

    @Test
    void scannersAreSetApart() {
        assertThat(setApart("bare headers", false, seeded -> seeded.scanner(true, 1)))
                .allMatch(rate -> rate >= 0.98);
        assertThat(setApart("bare headers, 50 agents", false, seeded -> seeded.scanner(true, 50)))
                .allMatch(rate -> rate >= 0.98);
        assertThat(setApart("full headers", false, seeded -> seeded.scanner(false, 1)))
                .allMatch(rate -> rate >= 0.95);
    }

    @Test
    void peopleAreKept() {
        assertThat(setApart("carrier", false, Traffic::carrier)).allMatch(rate -> rate <= 0.01);
        assertThat(setApart("office", false, Traffic::office)).allMatch(rate -> rate <= 0.01);
        assertThat(setApart("relay", false, Traffic::relay)).allMatch(rate -> rate <= 0.01);
        assertThat(setApart("VPN at a hosting company", true, Traffic::carrier)).allMatch(rate -> rate <= 0.01);
        assertThat(setApart("office at a hosting company", true, Traffic::office))
                .allMatch(rate -> rate <= 0.01);
    }

    @Test
    void aCrowdOnOneLinkIsKeptWhateverElseSpeaksAgainstIt() {
        assertThat(ScannerRules.scanners(traffic.crowd(true), true, link -> true))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            # bare, hosting, agents, links
            true,   true,    3,      3
            true,   false,   1,      10
            true,   false,   20,     20
            false,  true,    1,      50
            false,  false,   1,      80
            """)
    void moreSignalsNeedFewerLinks(boolean bare, boolean hosting, int agents, int links) {
        AtomicLong count = new AtomicLong();
        List<RecentClick> burst =
                traffic.visits(links, () -> 0, () -> 1, () -> (int) (count.incrementAndGet() % agents), bare);

        assertThat(ScannerRules.scanners(burst, hosting, link -> true)).hasSize(links);
        assertThat(ScannerRules.scanners(burst.subList(1, links), hosting, link -> true))
                .isEmpty();

        BusySources busy = new BusySources();
        for (int i = 0; i < links; i++) {
            busy.add(42, 9_999 + i % 2, bare, i == 0);
        }
        assertThat(busy.isBusy(42, 9_999) && busy.isBusy(42, 10_000))
                .as("read for the rules")
                .isTrue();
    }

    @Test
    void withoutABurstNothingElseCounts() {
        AtomicLong time = new AtomicLong();
        List<RecentClick> slow = traffic.visits(500, () -> time.addAndGet(5001), () -> 1, () -> 1, true);

        assertThat(ScannerRules.scanners(slow, true, link -> true)).isEmpty();
        assertThat(ScannerRules.scanners(traffic.scanner(true, 1), true, link -> false))
                .isEmpty();
    }

    @Test
    void peopleOnTheScannersNetworkAreKept() {
        List<RecentClick> scanner = traffic.scanner(false, 1);
        List<RecentClick> clicks = new ArrayList<>(scanner);
        clicks.addAll(traffic.office());
        // The same agent, a minute after the burst.
        clicks.addAll(traffic.visits(1, () -> 80_000, () -> 1, () -> 100, false));

        assertThat(ScannerRules.scanners(clicks, false, link -> true)).containsExactlyInAnyOrderElementsOf(scanner);
    }

    @Test
    void theScannersVisitsToASharedLinkGoWithIt() {
        List<RecentClick> scanner = new ArrayList<>(traffic.scanner(true, 1));
        scanner.add(Traffic.on(Traffic.PUBLIC_LINK, scanner.get(0)));
        List<RecentClick> clicks =
                Stream.concat(scanner.stream(), traffic.crowd(true).stream()).toList();

        assertThat(ScannerRules.scanners(clicks, false, link -> !link.equals(Traffic.PUBLIC_LINK)))
                .containsExactlyInAnyOrderElementsOf(scanner);
    }

    /** The share that is set apart, for each seed. */
    private static List<Double> setApart(
            String name, boolean hosting, Function<Traffic, List<RecentClick>> simulation) {
        List<Double> rates = IntStream.range(0, SEEDS)
                .mapToObj(seed -> simulation.apply(new Traffic(seed)))
                .map(clicks ->
                        ScannerRules.scanners(clicks, hosting, link -> true).size() / (double) clicks.size())
                .toList();
        System.out.println(
                name + ": " + rates.stream().mapToDouble(rate -> rate).summaryStatistics());
        return rates;
    }
}
