package io.linkshard.create.platform.job;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.conditions.update.UpdateWrapper;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.Sql;
import io.linkshard.create.platform.problem.ApiException;
import java.lang.management.ManagementFactory;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import net.javacrumbs.shedlock.core.LockProvider;
import net.javacrumbs.shedlock.provider.jdbctemplate.JdbcTemplateLockProvider;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What is known of each job's last run, shared by all instances. */
@Component
public final class JobRunStore {
    private final JobRunMapper mapper;
    private final Servers servers;
    private final Clock clock;

    /** @param failure what ended the last run, if it failed */
    public record Run(
            String name,
            @Nullable Instant requestedAt,
            @Nullable Instant startedAt,
            @Nullable Instant succeededAt,
            @Nullable String failure) {}

    JobRunStore(JobRunMapper mapper, Servers servers, Clock clock) {
        this.mapper = mapper;
        this.servers = servers;
        this.clock = clock;
    }

    /** In order of name. */
    public List<Run> all() {
        return mapper().selectList(new QueryWrapper<JobRunRow>().orderByAsc("name")).stream()
                .map(row -> new Run(row.name, row.requestedAt, row.startedAt, row.succeededAt, row.failure))
                .toList();
    }

    /** Has the job run within about a second, or after the run in progress. */
    public void request(String name) {
        if (mapper().update(rowOf(name).set("requested_at", clock.millis())) == 0) {
            throw ApiException.notFound(Message.of("job.no-such-job"));
        }
    }

    /** Startup tasks run on one instance at a time, so no other can insert the row meanwhile. */
    void register(String name) {
        if (mapper().selectById(name) == null) {
            JobRunRow row = new JobRunRow();
            row.name = name;
            mapper().insert(row);
        }
    }

    void started(Run run) {
        mapper().update(rowOf(run.name()).set("started_at", clock.millis()));
    }

    /** Clears the request that this run answered. One that came during the run stays for the next. */
    void succeeded(Run run) {
        Long answered = Sql.millis(run.requestedAt());
        mapper().update(rowOf(run.name())
                .set("succeeded_at", clock.millis())
                .set("failure", null)
                .setSql(answered != null, "requested_at = NULLIF(requested_at, {0})", answered));
    }

    void failed(Run run, Throwable failure) {
        mapper().update(rowOf(run.name()).set("failure", Text.abbreviate(failure.toString(), 499)));
    }

    /** ShedLock on its own table. Call it only while MySQL is up, because the provider asks what database it is. */
    LockProvider newLockProvider() {
        return new JdbcTemplateLockProvider(JdbcTemplateLockProvider.Configuration.builder()
                .withJdbcTemplate(servers.main().jdbc())
                // The default is the host name, under which two instances on one host could renew each other's locks.
                .withLockedByValue(ManagementFactory.getRuntimeMXBean().getName())
                .usingDbTime()
                .build());
    }

    private static UpdateWrapper<JobRunRow> rowOf(String name) {
        return new UpdateWrapper<JobRunRow>().eq("name", name);
    }

    /** Fails at once while the server is down, where the mapper would wait for a connection. */
    private JobRunMapper mapper() {
        servers.main().requireUp();
        return mapper;
    }
}
