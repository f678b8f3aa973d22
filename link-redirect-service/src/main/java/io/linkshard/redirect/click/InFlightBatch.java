package io.linkshard.redirect.click;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Clicks handed to the producer together, and which of them Kafka has acknowledged. */
final class InFlightBatch {
    private final List<EncodedClick> encoded;
    private final AtomicIntegerArray acknowledged;
    private final CountDownLatch unanswered;
    private final long sentAt = System.nanoTime();
    private volatile @Nullable Exception failure;

    InFlightBatch(List<EncodedClick> encoded) {
        this.encoded = encoded;
        acknowledged = new AtomicIntegerArray(encoded.size());
        unanswered = new CountDownLatch(encoded.size());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the callback gets the result
    void sendWith(Producer<byte[], byte[]> producer, String topic) {
        try {
            for (int i = 0; i < encoded.size() && failure == null; i++) {
                int index = i;
                EncodedClick encodedClick = encoded.get(i);
                producer.send(
                        new ProducerRecord<>(topic, encodedClick.shard(), null, encodedClick.json()),
                        (stored, error) -> {
                            if (error == null) {
                                acknowledged.lazySet(index, 1);
                                unanswered.countDown();
                            } else {
                                fail(error);
                            }
                        });
            }
        } catch (RuntimeException e) {
            fail(e);
        }
    }

    void fail(Exception cause) {
        failure = cause;
        while (unanswered.getCount() > 0) {
            unanswered.countDown();
        }
    }

    int size() {
        return encoded.size();
    }

    /** Whether there is no more to wait for: all are acknowledged, one has failed, or the time is up. */
    boolean isDone(Duration timeout) {
        return unanswered.getCount() == 0 || System.nanoTime() - sentAt >= timeout.toNanos();
    }

    /** Returns once Kafka has them all, and throws if it has not in time. */
    void awaitAcknowledged(Duration timeout) throws ExecutionException, TimeoutException, InterruptedException {
        if (!unanswered.await(timeout.toNanos(), TimeUnit.NANOSECONDS)) {
            throw new TimeoutException("no acknowledgement in " + timeout.toSeconds() + " s");
        }
        if (failure != null) {
            throw new ExecutionException(failure);
        }
    }

    List<EncodedClick> unacknowledged() {
        List<EncodedClick> left = new ArrayList<>();
        for (int i = 0; i < encoded.size(); i++) {
            if (acknowledged.get(i) == 0) {
                left.add(encoded.get(i));
            }
        }
        return left;
    }
}
