package io.linkshard.create.platform.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.linkshard.create.TestDatabase;
import io.linkshard.create.platform.mysql.MysqlStartup;
import io.linkshard.create.platform.mysql.Servers;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import net.javacrumbs.shedlock.core.LockConfiguration;
import net.javacrumbs.shedlock.core.LockProvider;
import net.javacrumbs.shedlock.core.SimpleLock;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JobRunStoreTest {
    private final JobRunStore store = TestDatabase.bean(JobRunStore.class);
    private final String name = "job-" + TestDatabase.newId();

    @BeforeEach
    void register() {
        store.register(name);
    }

    @Test
    void registeringAgainKeepsWhatIsKnown() {
        assertThat(run()).isEqualTo(new JobRunStore.Run(name, null, null, null, null));
        store.started(run());
        store.register(name);

        assertThat(run().startedAt()).isNotNull();
    }

    @Test
    void aSuccessClearsTheFailureAndTheRequestThatItAnswered() {
        store.request(name);
        store.failed(run(), new IllegalStateException("长".repeat(600)));
        assertThat(run().failure()).hasSize(500).startsWith("java.lang.IllegalStateException: 长");
        assertThat(run().requestedAt()).isNotNull();

        store.succeeded(run());

        assertThat(run().failure()).isNull();
        assertThat(run().requestedAt()).isNull();
        assertThat(run().succeededAt()).isNotNull();
    }

    @Test
    void aRequestThatCameDuringARunStays() {
        store.request(name);
        store.succeeded(new JobRunStore.Run(name, null, null, null, null));
        store.succeeded(new JobRunStore.Run(name, Instant.ofEpochMilli(1), null, null, null));

        assertThat(run().requestedAt()).isNotNull();
    }

    @Test
    void anUnknownJobCannotBeRequested() {
        assertThatThrownBy(() -> store.request("unknown")).hasMessage("There is no such job.");
    }

    @Test
    void aLockExcludesOthersAndCanBeRenewed() {
        LockProvider provider = store.newLockProvider();
        LockConfiguration wanted = new LockConfiguration(Instant.now(), name, JobLocks.LIFETIME, Duration.ZERO);
        SimpleLock lock = provider.lock(wanted).orElseThrow();
        assertThat(provider.lock(wanted)).isEmpty();

        lock.extend(JobLocks.LIFETIME, Duration.ZERO).orElseThrow().unlock();

        assertThat(provider.lock(wanted)).isPresent();
    }

    @Test
    void aJobThatDiesOfAnErrorIsRecordedAsFailed() {
        Job job = new Job() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public Duration every() {
                return Duration.ofHours(1);
            }

            @Override
            public void run(boolean requested) {
                throw new StackOverflowError();
            }
        };
        JobRunner runner = new JobRunner(
                List.of(job),
                store,
                TestDatabase.bean(MysqlStartup.class),
                TestDatabase.bean(Servers.class),
                Clock.systemUTC(),
                new SimpleMeterRegistry());
        runner.start();
        try {
            await().atMost(Duration.ofMinutes(1)).until(() -> "java.lang.StackOverflowError".equals(run().failure()));
        } finally {
            runner.stop();
        }
    }

    private JobRunStore.Run run() {
        return store.all().stream()
                .filter(run -> run.name().equals(name))
                .findAny()
                .orElseThrow();
    }
}
