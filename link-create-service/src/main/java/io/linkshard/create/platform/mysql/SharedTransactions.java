package io.linkshard.create.platform.mysql;

import io.linkshard.create.platform.runtime.Futures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/**
 * Lets small writes that arrive together share a transaction on one server.
 *
 * <p>One thread writes whatever has queued up while it wrote the last lot. Nobody waits for company, so a lone write is not
 * slowed. One that the thread has not reached in time writes the queue itself: the whole of it, since a transaction each
 * would only slow a server that is behind. One whose lot failed is written alone. That lot may have committed after all, so a
 * write must be safe to repeat.
 */
public final class SharedTransactions<T, R> {
    private static final Duration PATIENCE = Duration.ofMillis(250);

    private final Function<List<T>, List<R>> write;
    private final BlockingQueue<Ticket<T, R>> waiting = new LinkedBlockingQueue<>();
    private final Executor writer;

    /** @param outcome empty if the item is to be written alone */
    private record Ticket<T, R>(T item, CompletableFuture<Optional<R>> outcome) {}

    /** @param write does one transaction, and returns a result for each item, in order */
    public SharedTransactions(ThreadFactory threads, Function<List<T>, List<R>> write) {
        this.write = write;
        // One run in hand and one to come are enough, since each takes the whole queue.
        writer = new ThreadPoolExecutor(
                0,
                1,
                1,
                TimeUnit.MINUTES,
                new ArrayBlockingQueue<>(1),
                threads,
                new ThreadPoolExecutor.DiscardPolicy());
    }

    public R write(T item) {
        Ticket<T, R> ticket = new Ticket<>(item, new CompletableFuture<>());
        waiting.add(ticket);
        writer.execute(this::writeWaiting);
        try {
            return outcomeOf(ticket).orElseGet(() -> write.apply(List.of(item)).get(0));
        } catch (CompletionException e) {
            throw Futures.unwrap(e);
        }
    }

    private Optional<R> outcomeOf(Ticket<T, R> ticket) {
        try {
            return ticket.outcome().get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (TimeoutException | ExecutionException e) {
            // The queue tells whether the writer has taken the item.
        }
        if (waiting.contains(ticket)) {
            writeWaiting();
        }
        return ticket.outcome().join();
    }

    private void writeWaiting() {
        List<Ticket<T, R>> lot = new ArrayList<>();
        waiting.drainTo(lot);
        try {
            if (!lot.isEmpty()) {
                Iterator<R> results =
                        write.apply(lot.stream().map(Ticket::item).toList()).iterator();
                lot.forEach(ticket -> ticket.outcome().complete(Optional.of(results.next())));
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
