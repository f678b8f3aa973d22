package io.linkshard.create.transfer.imports;

import io.linkshard.create.platform.job.Job;
import io.linkshard.create.platform.mysql.Servers;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Erases old uploads and the rows of finished imports, which are often people's names and numbers. The counts stay. */
@Component
final class ImportSweep implements Job {
    private final Servers servers;
    private final Clock clock;

    ImportSweep(Servers servers, Clock clock) {
        this.servers = servers;
        this.clock = clock;
    }

    @Override
    public String name() {
        return "import-sweep";
    }

    @Override
    public Duration every() {
        return Duration.ofMinutes(10);
    }

    @Override
    public void run(boolean requested) {
        JdbcTemplate jdbc = servers.main().jdbc();
        for (long id : due("SELECT id FROM import_upload WHERE expires_at < ?")) {
            if (erase("import_upload_part WHERE upload_id = ? LIMIT 10", id)) {
                jdbc.update("DELETE FROM import_upload WHERE id = ?", id);
            }
        }
        for (long id : due("SELECT id FROM import_job WHERE erase_at < ?")) {
            if (erase("import_batch WHERE import_id = ? LIMIT 50", id)
                    && erase("import_trial WHERE import_id = ? LIMIT 5000", id)
                    && erase("import_error WHERE import_id = ?", id)) {
                jdbc.update("DELETE FROM import_job WHERE id = ? AND state = 'storing'", id);
                jdbc.update("UPDATE import_job SET erase_at = NULL WHERE id = ?", id);
            }
        }
    }

    private List<Long> due(String query) {
        return servers.main().jdbc().query(query, (row, n) -> row.getLong(1), clock.millis());
    }

    /** False if it was interrupted before the last row. */
    private boolean erase(String rows, long id) {
        while (!Thread.currentThread().isInterrupted()) {
            if (servers.main().jdbc().update("DELETE FROM " + rows, id) == 0) {
                return true;
            }
        }
        return false;
    }
}
