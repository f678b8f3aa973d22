package io.linkshard.create.platform.job;

import io.linkshard.create.platform.mysql.MysqlStartup;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.runtime.Ticker;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import net.javacrumbs.shedlock.core.DefaultLockingTaskExecutor;
import net.javacrumbs.shedlock.core.LockConfiguration;
import net.javacrumbs.shedlock.core.LockingTaskExecutor;
import net.javacrumbs.shedlock.provider.jdbctemplate.JdbcTemplateLockProvider;
import net.javacrumbs.shedlock.support.KeepAliveLockProvider;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/**
 * Starts each job when it is due, on a thread of its own and under a lock in MySQL. The lock is renewed while the job
 * runs, so after a crash another instance takes over within half a minute.
 */
@Component
@InRole(ServiceRole.JOBS)
final class JobRunner implements SmartLifecycle {
    private static final Logger log = LoggerFactory.getLogger(JobRunner.class);
    private static final Duration LOCK_LIFE = Duration.ofSeconds(30);
    private static final Duration RETRY = Duration.ofSeconds(2);

    private final Map<String, Job> jobs = new HashMap<>();
    private final JobRunStore runs;
    private final MysqlStartup storage;
    private final Servers servers;
    private final Clock clock;
    private final Set<String> busy = ConcurrentHashMap.newKeySet();
    private final Map<String, JobRunStore.Run> latest = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(Ticker.daemons("job"));
    private final Ticker ticker = new Ticker("job-runner", this::startDueJobs);
    private @Nullable LockingTaskExecutor locks;
    private volatile boolean running;

    JobRunner(
            List<Job> all, JobRunStore runs, MysqlStartup storage, Servers servers, Clock clock, MeterRegistry meters) {
        this.runs = runs;
        this.storage = storage;
        this.servers = servers;
        this.clock = clock;
        for (Job job : all) {
            jobs.put(job.name(), job);
            Gauge.builder(
                            "link.job.last.success.timestamp",
                            () -> lastRun(job)
                                    .map(JobRunStore.Run::succeededAt)
                                    .map(Instant::getEpochSecond)
                                    .orElse(0L))
                    .baseUnit("seconds")
                    .tag("name", job.name())
                    .register(meters);
            Gauge.builder(
                            "link.job.failing",
                            () -> lastRun(job).map(JobRunStore.Run::failure).isPresent() ? 1 : 0)
                    .description("Whether the job's last run failed")
                    .tag("name", job.name())
                    .register(meters);
        }
    }

    private Optional<JobRunStore.Run> lastRun(Job job) {
        return Optional.ofNullable(latest.get(job.name()));
    }

    private void startDueJobs() {
        if (!storage.ready() || !servers.main().up()) {
            return;
        }
        LockingTaskExecutor locked = locks();
        for (JobRunStore.Run run : runs.all()) {
            latest.put(run.name(), run);
            Job job = jobs.get(run.name());
            if (job != null && due(job, run) && busy.add(job.name())) {
                threads.execute(() -> {
                    try {
                        Runnable work = () -> execute(job, run);
                        locked.executeWithLock(
                                work, new LockConfiguration(clock.instant(), job.name(), LOCK_LIFE, Duration.ZERO));
                    } catch (RuntimeException e) {
                        log.warn("Job {} could not keep its books: {}", job.name(), e.toString());
                    } finally {
                        busy.remove(job.name());
                    }
                });
            }
        }
    }

    private boolean due(Job job, JobRunStore.Run run) {
        Instant started = run.startedAt();
        Instant succeeded = run.succeededAt();
        if (started != null && (succeeded == null || succeeded.isBefore(started))) {
            return clock.instant().isAfter(started.plus(RETRY));
        }
        return run.requestedAt() != null || succeeded == null || clock.instant().isAfter(succeeded.plus(job.every()));
    }

    private void execute(Job job, JobRunStore.Run run) {
        runs.started(run);
        try {
            job.run(run.requestedAt() != null);
            if (!Thread.interrupted()) {
                runs.succeeded(run);
            }
        } catch (RuntimeException e) {
            boolean stopping = Thread.interrupted();
            if (!stopping && run.failure() == null) {
                log.warn("Job {} failed, and will be tried again", job.name(), e);
            }
            runs.failed(run, e);
        }
    }

    /** Built late, because the provider asks the database what it is. */
    private LockingTaskExecutor locks() {
        if (locks == null) {
            var provider = new JdbcTemplateLockProvider(JdbcTemplateLockProvider.Configuration.builder()
                    .withJdbcTemplate(servers.main().jdbc())
                    .usingDbTime()
                    .build());
            locks = new DefaultLockingTaskExecutor(new KeepAliveLockProvider(
                    provider, Executors.newSingleThreadScheduledExecutor(Ticker.daemons("job-locks"))));
        }
        return locks;
    }

    @Override
    public void start() {
        running = true;
        ticker.start(Duration.ofMillis(500));
    }

    @Override
    public void stop() {
        running = false;
        ticker.close();
        threads.shutdownNow();
        try {
            threads.awaitTermination(10, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
