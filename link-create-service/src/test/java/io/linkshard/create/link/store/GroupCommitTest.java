package io.linkshard.create.link.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.sync.changelog.Change;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class GroupCommitTest {
    private final Set<LinkKey> stored = ConcurrentHashMap.newKeySet();
    private final CompletableFuture<Void> gate = new CompletableFuture<>();
    private final ExecutorService callers = Executors.newCachedThreadPool();
    private final AtomicInteger largestLot = new AtomicInteger();
    private final CountDownLatch stuck = new CountDownLatch(1);

    /** The code "slow" waits for the gate, and "bad" fails whatever lot it is in. */
    private final GroupCommit commit = new GroupCommit(lot -> {
        List<String> codes = lot.stream().map(link -> link.key().code().value()).toList();
        assertThat(codes).doesNotHaveDuplicates();
        largestLot.accumulateAndGet(lot.size(), Math::max);
        if (codes.contains("slow")) {
            stuck.countDown();
            gate.join();
        }
        if (codes.contains("bad")) {
            throw new IllegalStateException("bad");
        }
        LockSupport.parkNanos(Duration.ofMillis(2).toNanos());
        return lot.stream()
                .map(Link::key)
                .filter(stored::add)
                .map(key -> new Change(1, key, 1))
                .toList();
    });

    @AfterEach
    void stop() {
        gate.complete(null);
        callers.shutdownNow();
    }

    @Test
    void eachKeyHasOneWinnerAndABadLinkFailsOnlyItself() {
        List<String> codes = IntStream.range(0, 300)
                .mapToObj(i -> i % 50 == 0 ? "bad" : "c" + i / 2)
                .toList();
        var outcomes = codes.stream().map(this::insert).toList();

        List<LinkKey> won = new ArrayList<>();
        for (int i = 0; i < codes.size(); i++) {
            if (codes.get(i).equals("bad")) {
                assertThatThrownBy(outcomes.get(i)::join).cause().isInstanceOf(IllegalStateException.class);
                continue;
            }
            for (Change change : outcomes.get(i).join()) {
                assertThat(change.key().code().value()).isEqualTo(codes.get(i));
                won.add(change.key());
            }
        }
        assertThat(won).hasSize(150).containsExactlyInAnyOrderElementsOf(stored);
        assertThat(largestLot).hasValueGreaterThan(1);
    }

    @Test
    void aLotThatHangsHoldsUpNobodyElse() throws Exception {
        var slow = insert("slow");
        stuck.await();

        assertThat(insert("other").get(30, TimeUnit.SECONDS)).hasSize(1);
        assertThat(slow).isNotDone();
        gate.complete(null);
        assertThat(slow.get(30, TimeUnit.SECONDS)).hasSize(1);
    }

    @Test
    void thoseWhoGiveUpOnAHungLotStillShareTransactions() throws Exception {
        var slow = insert("slow");
        stuck.await();

        var others = IntStream.range(0, 40).mapToObj(i -> insert("other" + i)).toList();

        assertThat(others).allMatch(other -> other.join().size() == 1);
        assertThat(slow).isNotDone();
        assertThat(largestLot).hasValueGreaterThan(1);
    }

    private CompletableFuture<List<Change>> insert(String code) {
        LinkRow row = new LinkRow();
        row.code = code;
        row.requestId = new byte[16];
        return CompletableFuture.supplyAsync(() -> commit.insert(row.toLink()), callers);
    }
}
