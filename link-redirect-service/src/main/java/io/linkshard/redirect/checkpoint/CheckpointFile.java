package io.linkshard.redirect.checkpoint;

import io.linkshard.common.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;

/**
 * Keeps a {@link Checkpoint} beside the click spool. The file exists only while the change feed is out of reach: a node
 * that stops while the feed works will miss edits, so what it knew proves nothing later.
 *
 * <p>A failure is only logged. A node without a checkpoint waits for the create service, which is always safe.
 */
@Component
public final class CheckpointFile {
    /** A node that was down for longer may have missed the end of the outage, and the edits that followed. */
    static final Duration MAX_DOWNTIME = Duration.ofMinutes(10);

    private static final Logger log = LoggerFactory.getLogger(CheckpointFile.class);

    private final Path file;

    CheckpointFile(@Value("${link.spool.dir:spool}") String dir) {
        file = Path.of(dir, "checkpoint.json");
    }

    public Optional<Checkpoint> load() {
        try {
            Duration downtime = Duration.between(Files.getLastModifiedTime(file).toInstant(), Instant.now());
            return downtime.compareTo(MAX_DOWNTIME) > 0
                    ? Optional.empty()
                    : Optional.of(Json.read(Files.readAllBytes(file), Checkpoint.class));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException | JacksonException e) {
            log.warn("Ignoring {}, which cannot be read: {}", file, e.toString());
            return Optional.empty();
        }
    }

    public void save(Checkpoint checkpoint) {
        try {
            Path draft = Files.write(file.resolveSibling("checkpoint.tmp"), Json.write(checkpoint));
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            log.warn(
                    "Cannot write {}, so after a restart this node will wait for the create service: {}",
                    file,
                    e.toString());
        }
    }

    /** Records that the outage still lasts. */
    public void touch() {
        try {
            Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
        } catch (IOException e) {
            log.debug("Cannot touch {}", file, e);
        }
    }

    public void delete() {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            log.warn("Cannot delete {}: {}", file, e.toString());
        }
    }
}
