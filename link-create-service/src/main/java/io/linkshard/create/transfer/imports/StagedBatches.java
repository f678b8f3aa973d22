package io.linkshard.create.transfer.imports;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.platform.mysql.Digests;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Cuts a file's rows into batches while it is analyzed. They wait on local disk, so that a file that is refused in its
 * last row has cost MySQL nothing.
 */
final class StagedBatches implements AutoCloseable {
    /** The digest depends on where batches end, so neither limit can change. */
    static final int MAX_ROWS = 1_000;

    static final int MAX_CHARACTERS = 1 << 19;

    private int rowsPerBatch;
    private final Path file = Files.createTempFile("linkshard-batches", null);
    private final DataOutputStream out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
    private final List<SheetRow> waiting = new ArrayList<>();
    private final StringBuilder cells = new StringBuilder();
    private byte[] digest = {};
    private int batches;
    private int rows;

    StagedBatches(int rowsPerBatch) throws IOException {
        this.rowsPerBatch = rowsPerBatch;
    }

    void add(SheetRow row) {
        waiting.add(row);
        for (int column = 0; column < row.cells().size(); column++) {
            cells.append(row.raw(column))
                    .append(row.links().getOrDefault(column, ""))
                    .append('\0');
        }
        cells.append('\n');
        if (waiting.size() == rowsPerBatch || cells.length() > MAX_CHARACTERS) {
            flush();
        }
    }

    /** The rows that follow are of another kind, and share no batch with those so far. */
    void startPart(int rowsPerBatch) {
        flush();
        this.rowsPerBatch = rowsPerBatch;
    }

    /** A digest of the cells, which is the same however the file was saved. No row can be added afterwards. */
    byte[] finish() throws IOException {
        flush();
        out.close();
        return digest;
    }

    /** Hands over each batch with the index of its first row. */
    void forEach(BiConsumer<Integer, byte[]> reader) throws IOException {
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            for (int batch = 0; batch < batches; batch++) {
                reader.accept(in.readInt(), in.readNBytes(in.readInt()));
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (out) {
            Files.deleteIfExists(file);
        }
    }

    private void flush() {
        if (waiting.isEmpty()) {
            return;
        }
        byte[] compressed = Compression.of(waiting);
        try {
            out.writeInt(rows);
            out.writeInt(compressed.length);
            out.write(compressed);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        digest = Digests.sha256(digest, cells.toString().getBytes(UTF_8));
        batches++;
        rows += waiting.size();
        waiting.clear();
        cells.setLength(0);
    }
}
