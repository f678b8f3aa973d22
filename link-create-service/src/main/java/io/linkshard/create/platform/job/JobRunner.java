package io.linkshard.create.platform.job;

import io.linkshard.create.platform.mysql.MysqlStartup;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.PeriodicTask;
import io.linkshard.create.platform.runtime.ServiceRole;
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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/**
 * Starts each job when it is due, on a thread of its own and under a lock in MySQL. The lock is renewed while the job
 * runs, so after a crash another instance takes over within half a minute.
 */
@Component
@InRole(ServiceRole.JOBS)
final class JobRunner implements SmartLifecycle {
    private static final Logger log = LoggerFactory.getLogger(JobRunner.class);

    private static final Duration RETRY_DELAY = Duration.ofSeconds(2);

    private final Map<String, Job> jobs = new HashMap<>();
    private final JobRunStore runs;
    private final MysqlStartup mysql;
    private final Servers servers;
    private final Clock clock;
    private final Set<String> inProgress = ConcurrentHashMap.newKeySet();
    private final Map<String, JobRunStore.Run> latest = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(PeriodicTask.daemons("job"));
    private final PeriodicTask ticker = new PeriodicTask("job-runner", this::startDueJobs);
    private final JobLocks locks;
    private final PeriodicTask lockRenewer;
    private volatile boolean running;

    JobRunner(List<Job> all, JobRunStore runs, MysqlStartup mysql, Servers servers, Clock clock, MeterRegistry meters) {
        this.runs = runs;
        this.mysql = mysql;
        this.servers = servers;
        this.clock = clock;
        locks = new JobLocks(SingletonSupplier.of(runs::newLockProvider)::obtain, clock);
        lockRenewer = new PeriodicTask("job-locks", locks::renew);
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
        if (!mysql.ready() || !servers.main().up()) {
            return;
        }

        for (JobRunStore.Run run : runs.all()) {
            latest.put(run.name(), run);
            Job job = jobs.get(run.name());
            if (job != null && isDue(job, run) && inProgress.add(job.name())) {
                threads.execute(() -> {
                    try {
                        locks.runIfFree(job.name(), () -> execute(job, run));
                    } catch (RuntimeException e) {
                        log.warn("Could not record the run of job {} in MySQL: {}", job.name(), e.toString());
                    } finally {
                        inProgress.remove(job.name());
                    }
                });
            }
        }
    }

    private boolean isDue(Job job, JobRunStore.Run run) {
        Instant started = run.startedAt();
        Instant succeeded = run.succeededAt();
        if (started != null && (succeeded == null || succeeded.isBefore(started))) {
            return clock.instant().isAfter(started.plus(RETRY_DELAY));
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
        } catch (RuntimeException | Error e) {
            boolean stopping = Thread.interrupted();
            if (!stopping && run.failure() == null) {
                log.warn("Job {} failed, and will be tried again", job.name(), e);
            }
            runs.failed(run, e);
        }
    }

    @Override
    public void start() {
        running = true;
        ticker.start(Duration.ofMillis(500));
        lockRenewer.start(Duration.ofSeconds(1));
    }

    @Override
    public void stop() {
        running = false;
        ticker.close();
        lockRenewer.close();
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
