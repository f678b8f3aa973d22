package io.linkshard.create.platform.job;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.Sql;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Fields;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** What is known of each job's last run, shared by all instances. */
@Component
public final class JobRunStore {
    private final Servers servers;
    private final Clock clock;

    /** @param failure what ended the last run, if it failed */
    public record Run(
            String name,
            @Nullable Instant requestedAt,
            @Nullable Instant startedAt,
            @Nullable Instant succeededAt,
            @Nullable String failure) {}

    JobRunStore(Servers servers, Clock clock) {
        this.servers = servers;
        this.clock = clock;
    }

    public List<Run> all() {
        return jdbc().query(
                        "SELECT * FROM job_run ORDER BY name",
                        (row, n) -> new Run(
                                row.getString("name"),
                                Sql.instant(Sql.longOrNull(row, "requested_at")),
                                Sql.instant(Sql.longOrNull(row, "started_at")),
                                Sql.instant(Sql.longOrNull(row, "succeeded_at")),
                                row.getString("failure")));
    }

    /** Has the job run within about a second, or after the run in progress. */
    public void request(String name) {
        if (jdbc().update("UPDATE job_run SET requested_at = ? WHERE name = ?", clock.millis(), name) == 0) {
            throw ApiException.notFound(Message.of("job.no-such-job"));
        }
    }

    void register(String name) {
        jdbc().update("INSERT IGNORE INTO job_run (name) VALUES (?)", name);
    }

    void started(Run run) {
        jdbc().update("UPDATE job_run SET started_at = ? WHERE name = ?", clock.millis(), run.name());
    }

    /** A request that came during the run stays for the next. */
    void succeeded(Run run) {
        jdbc().update(
                        "UPDATE job_run SET succeeded_at = ?, failure = NULL, requested_at = NULLIF(requested_at, ?) WHERE name = ?",
                        clock.millis(),
                        Sql.millis(run.requestedAt()),
                        run.name());
    }

    void failed(Run run, RuntimeException failure) {
        jdbc().update(
                        "UPDATE job_run SET failure = ? WHERE name = ?",
                        Fields.abbreviate(failure.toString(), 499),
                        run.name());
    }

    private JdbcTemplate jdbc() {
        return servers.main().jdbc();
    }
}
