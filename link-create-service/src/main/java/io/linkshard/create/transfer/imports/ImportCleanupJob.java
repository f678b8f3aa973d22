package io.linkshard.create.transfer.imports;

import io.linkshard.create.platform.job.Job;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Erases old uploads and the rows of finished imports, which are often people's names and numbers. The counts stay. */
@Component
final class ImportCleanupJob implements Job {
    private final UploadStore uploads;
    private final ImportStore imports;

    ImportCleanupJob(UploadStore uploads, ImportStore imports) {
        this.uploads = uploads;
        this.imports = imports;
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
        uploads.eraseExpired();
        imports.eraseExpired();
    }
}
