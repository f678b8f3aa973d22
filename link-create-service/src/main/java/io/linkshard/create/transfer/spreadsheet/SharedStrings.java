package io.linkshard.create.transfer.spreadsheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Objects;

/** A workbook's table of texts, which may be larger than the heap and so is kept in two temporary files. */
final class SharedStrings implements AutoCloseable {
    private final FileChannel texts;

    /** Where each text starts, and where the last one ends. */
    private final FileChannel offsets;

    private int count;
    private long end;

    SharedStrings() throws IOException {
        texts = temporary();
        offsets = temporary();
    }

    void load(WorkbookParts parts, String part) throws IOException {
        OutputStream text = new BufferedOutputStream(Channels.newOutputStream(texts), 1 << 16);
        DataOutputStream index = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(offsets)));
        index.writeLong(0);
        parts.read(part, (name, xml) -> {
            if (name.equals("si")) {
                byte[] bytes = WorkbookParts.richText(xml).getBytes(UTF_8);
                text.write(bytes);
                end += bytes.length;
                index.writeLong(end);
                count++;
            }
            return true;
        });
        text.flush();
        index.flush();
    }

    String get(int index) throws IOException {
        ByteBuffer span = read(offsets, (long) Objects.checkIndex(index, count) * Long.BYTES, 2 * Long.BYTES);
        long from = span.getLong(0);
        return UTF_8.decode(read(texts, from, (int) (span.getLong(Long.BYTES) - from)))
                .toString();
    }

    @Override
    public void close() throws IOException {
        try (offsets) {
            texts.close();
        }
    }

    private static ByteBuffer read(FileChannel file, long position, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        while (bytes.hasRemaining()) {
            if (file.read(bytes, position + bytes.position()) < 0) {
                throw new IOException("A temporary file was cut short");
            }
        }
        return bytes.flip();
    }

    private static FileChannel temporary() throws IOException {
        return FileChannel.open(
                Files.createTempFile("linkshard-strings", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }
}
