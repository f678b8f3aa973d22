package io.linkshard.create.link.store;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.sync.changelog.Change;
import io.linkshard.create.platform.runtime.PeriodicTask;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/**
 * Lets single creates that arrive together share a transaction on one server.
 *
 * <p>One thread stores whatever has queued up while it stored the last lot. Nobody waits for company, so a lone create
 * is not slowed. A create that the thread has not reached in time stores the queue itself: the whole of it, since a
 * transaction each would only slow a server that is behind. One whose lot failed is stored alone, and if that lot did
 * commit after all, it then finds its own link by its request id.
 */
public final class GroupCommit {
    private static final Duration PATIENCE = Duration.ofMillis(250);

    private final Function<List<Link>, List<Change>> store;
    private final BlockingQueue<Ticket> waiting = new LinkedBlockingQueue<>();

    /** One run in hand and one to come are enough, since each takes the whole queue. */
    private final Executor writer = new ThreadPoolExecutor(
            0,
            1,
            1,
            TimeUnit.MINUTES,
            new ArrayBlockingQueue<>(1),
            PeriodicTask.daemons("group-commit"),
            new ThreadPoolExecutor.DiscardPolicy());

    /** @param outcome empty if the link is to be stored alone */
    private record Ticket(Link link, CompletableFuture<Optional<List<Change>>> outcome) {}

    /** @param store stores links with distinct keys in one transaction, and returns a change for each that was free */
    public GroupCommit(Function<List<Link>, List<Change>> store) {
        this.store = store;
    }

    /** The link's change, or none if its key is taken. */
    public List<Change> insert(Link link) {
        Ticket ticket = new Ticket(link, new CompletableFuture<>());
        waiting.add(ticket);
        writer.execute(this::storeWaiting);
        try {
            return outcomeOf(ticket).orElseGet(() -> store.apply(List.of(link)));
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private Optional<List<Change>> outcomeOf(Ticket ticket) {
        try {
            return ticket.outcome().get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (TimeoutException | ExecutionException e) {
            // The queue tells whether the writer has taken the link.
        }
        if (waiting.contains(ticket)) {
            storeWaiting();
        }
        return ticket.outcome().join();
    }

    private void storeWaiting() {
        List<Ticket> lot = new ArrayList<>();
        waiting.drainTo(lot);
        Map<LinkKey, Ticket> firsts = new HashMap<>();
        lot.forEach(ticket -> firsts.putIfAbsent(ticket.link().key(), ticket));
        try {
            if (!lot.isEmpty()) {
                for (Change change :
                        store.apply(firsts.values().stream().map(Ticket::link).toList())) {
                    requireNonNull(firsts.get(change.key())).outcome().complete(Optional.of(List.of(change)));
                }
                lot.forEach(ticket -> ticket.outcome().complete(Optional.of(List.of())));
            }
        } catch (RuntimeException e) {
            if (lot.size() == 1) {
                lot.get(0).outcome().completeExceptionally(e);
            }
        } finally {
            lot.forEach(ticket -> ticket.outcome().complete(Optional.empty()));
        }
    }
}
