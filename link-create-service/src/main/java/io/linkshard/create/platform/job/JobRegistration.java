package io.linkshard.create.platform.job;

import io.linkshard.create.platform.mysql.StartupTask;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/** Gives every job its row, in every role, so that any instance can list and request them. */
@Component
final class JobRegistration implements StartupTask {
    private final ObjectProvider<Job> jobs;
    private final JobRunStore runs;

    JobRegistration(ObjectProvider<Job> jobs, JobRunStore runs) {
        this.jobs = jobs;
        this.runs = runs;
    }

    @Override
    public void run() {
        jobs.forEach(job -> runs.register(job.name()));
    }
}
