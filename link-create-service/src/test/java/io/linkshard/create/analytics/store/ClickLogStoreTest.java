package io.linkshard.create.analytics.store;

import static io.linkshard.create.analytics.store.TestClicks.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.web.Page;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClickLogStoreTest {
    private static final String LONGEST_URL = "https://example.com/" + "x".repeat(8172);

    private final ClickLogStore store = TestDatabase.bean(ClickLogStore.class);
    private final long workspace = TestDatabase.newId();
    private final LinkKey link = TestClicks.newLink();

    @Test
    void clicksArePagedNewestFirstAndFilteredByKindAndTime() {
        List<ParsedClick> visits = IntStream.range(0, 2300)
                .mapToObj(i -> TestClicks.click(
                        workspace,
                        link,
                        START.plusSeconds(i / 3),
                        TestClicks.visit(i % 100 == 0 ? Visit.Kind.BOT : Visit.Kind.CLICK, "", "")))
                .toList();
        TestClicks.count(visits);
        List<String> clicks = newestFirst(visits.stream()
                .filter(visit -> visit.visit().kind() == Visit.Kind.CLICK)
                .toList());

        assertThat(paged(link)).isEqualTo(clicks);
        assertThat(walked(List.of(link), ClickFilter.CLICKS)).isEqualTo(clicks);
        assertThat(store.page(link, new ClickFilter(START, ClickFilter.END_OF_TIME, ClickFilter.Kind.BOT), null, 100)
                        .items())
                .hasSize(23);
        assertThat(store.page(link, new ClickFilter(START, START.plusSeconds(2), ClickFilter.Kind.ALL), null, 100)
                        .items())
                .hasSize(6);
        assertThatThrownBy(() -> store.page(link, ClickFilter.CLICKS, "x", 1)).isInstanceOf(ApiException.class);
    }

    @Test
    void aPageOfLargeVisitsIsShortAndNoneIsLost() {
        List<ParsedClick> clicks = count(link, 600, LONGEST_URL);

        Page<LoggedClick> first = store.page(link, ClickFilter.CLICKS, null, 500);
        assertThat(first.items()).hasSizeBetween(1, ClickLogStore.BYTES_PER_PAGE / LONGEST_URL.length() + 1);
        assertThat(paged(link)).isEqualTo(newestFirst(clicks));
        assertThat(walked(List.of(link), ClickFilter.CLICKS)).isEqualTo(newestFirst(clicks));
    }

    @Test
    void aWalkGoesLinkByLinkWhetherTheirVisitsAreFewOrManyOrLarge() {
        List<LinkKey> links = Stream.generate(TestClicks::newLink).limit(600).toList();
        List<String> expected = new ArrayList<>();
        expected.addAll(newestFirst(count(links.get(0), 10, "")));
        expected.addAll(newestFirst(count(links.get(1), 11, "")));
        expected.addAll(newestFirst(
                Stream.concat(count(links.get(499), 2, LONGEST_URL).stream(), count(links.get(499), 2, "").stream())
                        .toList()));
        expected.addAll(newestFirst(count(links.get(500), 1, "")));

        assertThat(walked(links, ClickFilter.CLICKS)).isEqualTo(expected);
        assertThat(walked(links, new ClickFilter(START.plusSeconds(9), START.plusSeconds(10), ClickFilter.Kind.ALL)))
                .hasSize(2);
        assertThat(walked(links, new ClickFilter(START, ClickFilter.END_OF_TIME, ClickFilter.Kind.BOT)))
                .isEmpty();
    }

    @Test
    void deletedClicksKeepTheirSumsAndAreNotCountedAgain() {
        Instant old = Instant.parse("2001-01-01T00:00:00Z");
        List<ParsedClick> clicks = IntStream.range(0, 2500)
                .mapToObj(i -> TestClicks.click(workspace, link, old.plusSeconds(i)))
                .toList();
        TestClicks.count(clicks);
        List<ParsedClick> kept = count(link, 1, "");

        long before = old.plusSeconds(3600).toEpochMilli();
        assertThat(store.deleteOldest(link.shard(), before)).isTrue();
        assertThat(store.deleteOldest(link.shard(), before)).isFalse();

        assertThat(paged(link)).isEqualTo(newestFirst(kept));
        assertThat(TestClicks.count(clicks)).isEqualTo(new ClickWriteStore.Outcome(0, 0, 2500));
        int day = QuarterHours.of(old.toEpochMilli());
        assertThat(TestDatabase.bean(TallyStore.class)
                        .sum(TallyScope.ofLink(link), day, day + QuarterHours.PER_DAY)
                        .clicks())
                .isEqualTo(2500);
    }

    private List<ParsedClick> count(LinkKey key, int count, String variant) {
        List<ParsedClick> clicks = IntStream.range(0, count)
                .mapToObj(i -> TestClicks.click(
                        workspace, key, START.plusSeconds(i), TestClicks.visit(Visit.Kind.CLICK, "", variant)))
                .toList();
        TestClicks.count(clicks);
        return clicks;
    }

    private List<String> paged(LinkKey key) {
        List<String> ids = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            Page<LoggedClick> page = store.page(key, ClickFilter.CLICKS, cursor, 500);
            page.items().forEach(click -> ids.add(click.id()));
            cursor = page.nextCursor();
        }
        return ids;
    }

    private List<String> walked(List<LinkKey> links, ClickFilter filter) {
        List<String> ids = new ArrayList<>();
        store.forEach(links, key -> key, filter, (key, click) -> ids.add(click.id()));
        return ids;
    }

    private static List<String> newestFirst(List<ParsedClick> clicks) {
        return clicks.stream()
                .map(click -> ClickIds.format(click.id()))
                .sorted(Comparator.reverseOrder())
                .toList();
    }
}
