package io.linkshard.create.admin;

import io.linkshard.create.account.Caller;
import io.linkshard.create.platform.job.JobRunStore;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import java.util.Comparator;
import org.springframework.stereotype.Component;

/** Background jobs, as administrators see and start them. */
@Component
public final class JobAdmin {
    private final JobRunStore runs;

    JobAdmin(JobRunStore runs) {
        this.runs = runs;
    }

    public Page<JobRunStore.Run> list(Caller caller, Keyset from) {
        caller.requireAdmin();
        String after = from.afterName();
        return from.page(
                runs.all().stream()
                        .filter(run -> run.name().compareTo(after) > 0)
                        .sorted(Comparator.comparing(JobRunStore.Run::name))
                        .toList(),
                JobRunStore.Run::name);
    }

    /** The run has ended well once {@code requestedAt} is null again. */
    public JobRunStore.Run runNow(Caller caller, String name) {
        caller.requireAdmin();
        runs.request(find(name).name());
        return find(name);
    }

    private JobRunStore.Run find(String name) {
        return runs.all().stream()
                .filter(run -> run.name().equals(name))
                .findAny()
                .orElseThrow(() -> ApiException.notFound(Message.of("job.no-such-job")));
    }
}
