package io.linkshard.create.platform.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StaleIfDownCacheTest {
    private final List<CompletableFuture<Optional<String>>> reads = new CopyOnWriteArrayList<>();
    private final StaleIfDownCache<String, String> recent =
            new StaleIfDownCache<>(servers(), Duration.ofHours(1), key -> {
                CompletableFuture<Optional<String>> read = new CompletableFuture<>();
                reads.add(read);
                return read.join();
            });

    @Test
    void callersWhoComeDuringAReadShareIt() {
        var callers = Stream.generate(this::ask).limit(5).toList();

        assertThat(reads).hasSize(1);
        reads.get(0).complete(Optional.of("row"));
        assertThat(callers).allMatch(caller -> caller.join().equals(Optional.of("row")));
    }

    @Test
    void absenceIsNotSharedSinceTheRowMayHaveBeenMadeMeanwhile() {
        var early = ask();
        var late = ask();

        reads.get(0).complete(Optional.empty());
        await().until(() -> reads.size() == 2);
        reads.get(1).complete(Optional.of("row"));

        assertThat(early.join()).isEmpty();
        assertThat(late.join()).contains("row");
    }

    @Test
    void aReadFromBeforeAChangeIsNeitherSharedNorKept() {
        var early = ask();
        recent.invalidateAll();
        var late = ask();

        reads.get(1).complete(Optional.of("new"));
        assertThat(late.join()).contains("new");
        reads.get(0).complete(Optional.of("old"));
        assertThat(early.join()).contains("old");
        assertThat(recent.get("key")).contains("new");
    }

    /** Returns once the caller waits, for its own read or another's. */
    private CompletableFuture<Optional<String>> ask() {
        CompletableFuture<Optional<String>> answer = new CompletableFuture<>();
        Thread caller = new Thread(() -> answer.complete(recent.get("key")));
        caller.setDaemon(true);
        caller.start();
        await().until(() -> caller.getState() == Thread.State.WAITING);
        return answer;
    }

    /** The pool connects at its first use, which never comes. */
    private static Servers servers() {
        Servers servers = new Servers(
                new MysqlSettings("jdbc:mysql://127.0.0.1:1/unused", "", "", 4, List.of(), null),
                new SimpleMeterRegistry());
        servers.main().report(new ShardCounters(0, List.of()));
        return servers;
    }
}
