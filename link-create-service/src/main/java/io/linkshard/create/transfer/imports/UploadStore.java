package io.linkshard.create.transfer.imports;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Keeps a file in MySQL while its owner looks it over, since each of their requests may reach another instance. */
@Component
final class UploadStore {
    private static final Duration RETENTION = Duration.ofDays(1);
    private static final int PART_BYTES = 1 << 20;
    private static final int KEPT_A_WORKSPACE = 20;

    private final Servers servers;
    private final Clock clock;
    private final long maxParts;

    private record Stored(@Nullable String name, int parts) {}

    UploadStore(Servers servers, ImportSettings settings, Clock clock) {
        maxParts = 2 * (settings.maxSize().toBytes() / PART_BYTES + 1);
        this.servers = servers;
        this.clock = clock;
    }

    long save(long workspaceId, Upload upload) throws IOException {
        long parts = (Files.size(upload.file) + PART_BYTES - 1) / PART_BYTES;
        long id = servers.main().transaction(jdbc -> {
            jdbc.update(
                    "INSERT INTO import_upload (workspace_id, name, parts, expires_at) VALUES (?, ?, ?, ?)",
                    workspaceId,
                    upload.name,
                    parts,
                    clock.millis() + RETENTION.toMillis());
            return requireNonNull(jdbc.queryForObject("SELECT LAST_INSERT_ID()", Long.class));
        });
        eraseOldest(workspaceId);
        try (InputStream in = Files.newInputStream(upload.file)) {
            for (int part = 0; part < parts; part++) {
                byte[] content = Compression.deflate(in.readNBytes(PART_BYTES));
                servers.main().jdbc().update("INSERT INTO import_upload_part VALUES (?, ?, ?)", id, part, content);
            }
        }
        return id;
    }

    Upload fetch(long workspaceId, long id) throws IOException {
        JdbcTemplate jdbc = servers.main().jdbc();
        Stored stored = jdbc
                .query(
                        "SELECT name, parts FROM import_upload WHERE id = ? AND workspace_id = ? AND expires_at > ?",
                        (row, n) -> new Stored(row.getString(1), row.getInt(2)),
                        id,
                        workspaceId,
                        clock.millis())
                .stream()
                .findAny()
                .orElseThrow(UploadStore::notFound);
        Upload upload = new Upload();
        upload.name = stored.name();
        try (OutputStream out = Files.newOutputStream(upload.file)) {
            for (int part = 0; part < stored.parts(); part++) {
                List<byte[]> content = jdbc.query(
                        "SELECT content FROM import_upload_part WHERE upload_id = ? AND part = ?",
                        (row, n) -> row.getBytes(1),
                        id,
                        part);
                out.write(Compression.inflate(content.stream().findAny().orElseThrow(UploadStore::notFound)));
            }
            return upload;
        } catch (IOException | RuntimeException e) {
            try (upload) {
                throw e;
            }
        }
    }

    /** An interrupt stops it. */
    void eraseExpired() {
        erase("SELECT id FROM import_upload WHERE expires_at < ?", clock.millis());
    }

    List<Long> ids(long workspaceId) {
        return servers.main()
                .jdbc()
                .query("SELECT id FROM import_upload WHERE workspace_id = ?", (row, n) -> row.getLong(1), workspaceId);
    }

    /** An interrupt stops it. */
    void erase(long id) {
        erase("SELECT id FROM import_upload WHERE id = ?", id);
    }

    /** Makes room for the newest upload. Refusing it would stop a workspace for a day, over files that nobody needs. */
    private void eraseOldest(long workspaceId) {
        erase("""
                SELECT id FROM (
                  SELECT id, ROW_NUMBER() OVER newest AS place, SUM(parts) OVER newest AS parts_so_far
                  FROM import_upload WHERE workspace_id = ? WINDOW newest AS (ORDER BY id DESC)) uploads
                WHERE place > ? OR parts_so_far > ?""", workspaceId, KEPT_A_WORKSPACE, maxParts);
    }

    private void erase(String selectIds, Object... parameters) {
        JdbcTemplate jdbc = servers.main().jdbc();
        for (long id : jdbc.query(selectIds, (row, n) -> row.getLong(1), parameters)) {
            while (jdbc.update("DELETE FROM import_upload_part WHERE upload_id = ? LIMIT 10", id) > 0) {
                if (Thread.currentThread().isInterrupted()) {
                    return;
                }
            }
            jdbc.update("DELETE FROM import_upload WHERE id = ?", id);
        }
    }

    private static ApiException notFound() {
        return new ApiException(ErrorType.NOT_FOUND, Message.of("imports.no-such-upload"));
    }
}
