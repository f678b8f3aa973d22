package io.linkshard.create.platform.web;

import io.linkshard.create.platform.runtime.PeriodicTask;
import io.linkshard.create.platform.web.ClientChannel.Phase;
import io.linkshard.create.platform.web.ClientChannel.Wait;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.annotation.PreDestroy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.tomcat.util.net.SocketBufferHandler;
import org.springframework.stereotype.Component;

/**
 * Times out clients that have used up their {@link WaitAllowance}. A deadline alone would still let enough of them hold
 * everything until it passed, so there is also a limit on how many may wait in each phase. Past it, those with the least
 * allowance go first: a stalled client before an upload that is moving.
 */
@Component
final class SlowClients {
    private static final int MAX_UNFINISHED_HEADERS = 1000;
    private static final int MAX_IDLE = 4000;
    private static final int ROOM_FOR_NEW = 1000;

    private final HttpSettings settings;
    private final MeterRegistry meters;
    private final Set<ClientChannel> open = ConcurrentHashMap.newKeySet();
    private final PeriodicTask ticker = new PeriodicTask("slow-clients", this::check);

    SlowClients(HttpSettings settings, MeterRegistry meters) {
        this.settings = settings;
        this.meters = meters;
        ticker.start(Duration.ofMillis(100));
    }

    ClientChannel newChannel(SocketBufferHandler buffers) {
        return new ClientChannel(buffers, settings, open);
    }

    /** More than all phases may hold together, so that a new connection is always accepted. */
    int maxConnections() {
        return MAX_IDLE + MAX_UNFINISHED_HEADERS + settings.threads() + ROOM_FOR_NEW;
    }

    @PreDestroy
    void close() {
        ticker.close();
    }

    private void check() {
        long now = System.nanoTime();
        Map<Phase, List<Wait>> waits = new EnumMap<>(Phase.class);
        for (ClientChannel channel : open) {
            Wait wait = channel.currentWait(now);
            if (wait != null) {
                waits.computeIfAbsent(wait.phase(), phase -> new ArrayList<>()).add(wait);
            }
        }
        waits.forEach(this::timeOut);
    }

    private void timeOut(Phase phase, List<Wait> waits) {
        int surplus = waits.size() - limit(phase);
        if (surplus > 0) {
            waits.sort(Comparator.comparingLong(Wait::remainingNanos));
        }
        for (int i = 0; i < waits.size(); i++) {
            Wait wait = waits.get(i);
            // Tomcat's keep-alive timeout closes idle connections.
            boolean late = phase != Phase.IDLE && wait.remainingNanos() < 0;
            if ((late || i < surplus) && wait.channel().timeOut(phase)) {
                meters.counter("link.http.slow.clients", "phase", phase.name().toLowerCase(Locale.ROOT))
                        .increment();
            }
        }
    }

    private int limit(Phase phase) {
        return switch (phase) {
            case IDLE -> MAX_IDLE;
            case HEADERS -> MAX_UNFINISHED_HEADERS;
            case REQUEST -> settings.maxWaitingThreads();
        };
    }
}
