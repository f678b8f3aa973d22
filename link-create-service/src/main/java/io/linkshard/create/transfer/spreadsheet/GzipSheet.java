package io.linkshard.create.transfer.spreadsheet;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A gzipped file. It is unpacked to disk once, since a table is read several times. */
final class GzipSheet implements Sheet {
    private final Path unpacked;
    private final Sheet content;

    interface Opener {
        Sheet open(Path file) throws IOException;
    }

    private GzipSheet(Path unpacked, Sheet content) {
        this.unpacked = unpacked;
        this.content = content;
    }

    static Sheet open(Path file, long maxBytes, Opener opener) throws IOException {
        Path unpacked = Files.createTempFile("linkshard-unpacked", null);
        try {
            unpack(file, unpacked, maxBytes);
            return new GzipSheet(unpacked, opener.open(unpacked));
        } catch (IOException | RuntimeException e) {
            Files.deleteIfExists(unpacked);
            throw e;
        }
    }

    private static void unpack(Path from, Path to, long maxBytes) throws IOException {
        try (InputStream packed = Files.newInputStream(from);
                InputStream in = new GZIPInputStream(packed, 1 << 16);
                OutputStream out = Files.newOutputStream(to)) {
            if (IOUtils.copyLarge(in, out, 0, maxBytes + 1, new byte[1 << 16]) > maxBytes) {
                throw new ApiException(
                        ErrorType.TOO_LARGE, Message.of("spreadsheet.gzip-too-large", CellValues.size(maxBytes)));
            }
        } catch (ZipException | EOFException e) {
            throw ApiException.invalid("file", Message.of("spreadsheet.damaged-gzip"));
        }
    }

    @Override
    public Format format() {
        return content.format();
    }

    @Override
    public @Nullable SheetRow header() {
        return content.header();
    }

    @Override
    public @Nullable Sheet clickLog() {
        return content.clickLog();
    }

    @Override
    public void read(Predicate<SheetRow> reader) throws IOException {
        content.read(reader);
    }

    @Override
    public void close() throws IOException {
        try (content) {
            Files.deleteIfExists(unpacked);
        }
    }
}
