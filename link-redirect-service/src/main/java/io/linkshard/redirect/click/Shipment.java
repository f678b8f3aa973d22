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
final class Shipment {
    private final List<Parcel> parcels;
    private final AtomicIntegerArray acknowledged;
    private final CountDownLatch unanswered;
    private final long sentAt = System.nanoTime();
    private volatile @Nullable Exception failure;

    Shipment(List<Parcel> parcels) {
        this.parcels = parcels;
        acknowledged = new AtomicIntegerArray(parcels.size());
        unanswered = new CountDownLatch(parcels.size());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the callback hears the same
    void sendWith(Producer<byte[], byte[]> producer, String topic) {
        try {
            for (int i = 0; i < parcels.size() && failure == null; i++) {
                int index = i;
                Parcel parcel = parcels.get(i);
                producer.send(new ProducerRecord<>(topic, parcel.shard(), null, parcel.json()), (stored, refusal) -> {
                    if (refusal == null) {
                        acknowledged.lazySet(index, 1);
                        unanswered.countDown();
                    } else {
                        fail(refusal);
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
        return parcels.size();
    }

    /** Whether there is no more to wait for: all are acknowledged, one has failed, or the time is up. */
    boolean settled(Duration patience) {
        return unanswered.getCount() == 0 || System.nanoTime() - sentAt >= patience.toNanos();
    }

    /** Returns once Kafka has them all, and throws if it has not in time. */
    void confirm(Duration patience) throws ExecutionException, TimeoutException, InterruptedException {
        if (!unanswered.await(patience.toNanos(), TimeUnit.NANOSECONDS)) {
            throw new TimeoutException("no acknowledgement in " + patience.toSeconds() + " s");
        }
        if (failure != null) {
            throw new ExecutionException(failure);
        }
    }

    List<Parcel> unacknowledged() {
        List<Parcel> left = new ArrayList<>();
        for (int i = 0; i < parcels.size(); i++) {
            if (acknowledged.get(i) == 0) {
                left.add(parcels.get(i));
            }
        }
        return left;
    }
}
