package io.linkshard.redirect.click;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.Shards;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One file of the spool. A line is a click: its shard in two digits, a space and its JSON. A line cut short by a crash
 * is skipped. The file is {@code NUMBER.clicks} while it is open and {@code NUMBER-COUNT.clicks} once sealed, so that a
 * start need not read a full spool to count it.
 */
final class SpoolSegment {
    private static final Logger log = LoggerFactory.getLogger(SpoolSegment.class);
    private static final Pattern NAME = Pattern.compile("(\\d{12})(?:-(\\d{1,9}))?\\.clicks");
    private static final int PREFIX = 3;
    private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final long number;
    private final @Nullable FileChannel channel;
    private Path file;
    private long bytes;
    private int clicks;
    private boolean postponed;
    private long postponedAt;

    private SpoolSegment(long number, Path file, @Nullable FileChannel channel) {
        this.number = number;
        this.file = file;
        this.channel = channel;
    }

    static SpoolSegment create(Path dir, long number) throws IOException {
        Path file = Files.createDirectories(dir).resolve(String.format(Locale.ROOT, "%012d.clicks", number));
        return new SpoolSegment(
                number, file, FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE));
    }

    /** What earlier runs left, oldest first. */
    static List<SpoolSegment> recover(Path dir) throws IOException {
        List<SpoolSegment> segments = new ArrayList<>();
        try (Stream<Path> files = Files.list(dir)) {
            for (Path file : files.sorted().toList()) {
                Matcher name = NAME.matcher(file.getFileName().toString());
                if (name.matches()) {
                    SpoolSegment segment = new SpoolSegment(Long.parseLong(name.group(1)), file, null);
                    segment.bytes = Files.size(file);
                    segment.clicks = name.group(2) == null ? segment.read().size() : Integer.parseInt(name.group(2));
                    segments.add(segment);
                }
            }
        }
        return segments;
    }

    static int sizeOf(EncodedClick encodedClick) {
        return PREFIX + encodedClick.json().length + 1;
    }

    long number() {
        return number;
    }

    long bytes() {
        return bytes;
    }

    int clicks() {
        return clicks;
    }

    /** Returns the bytes added. After a failure the file is as it was. */
    int append(List<EncodedClick> encoded) throws IOException {
        ByteBuffer lines = ByteBuffer.allocate(
                encoded.stream().mapToInt(SpoolSegment::sizeOf).sum());
        for (EncodedClick encodedClick : encoded) {
            lines.put((byte) ('0' + encodedClick.shard() / 10)).put((byte) ('0' + encodedClick.shard() % 10));
            lines.put((byte) ' ').put(encodedClick.json()).put((byte) '\n');
        }
        FileChannel out = requireNonNull(channel);
        try {
            for (lines.flip(); lines.hasRemaining(); ) {
                out.write(lines, bytes + lines.position());
            }
        } catch (IOException e) {
            out.truncate(bytes);
            throw e;
        }
        bytes += lines.limit();
        clicks += encoded.size();
        return lines.limit();
    }

    void sync() {
        try {
            requireNonNull(channel).force(false);
        } catch (IOException e) {
            log.debug("Sealed meanwhile, or a failing disk that the next append will report", e);
        }
    }

    void seal() {
        try (FileChannel out = requireNonNull(channel)) {
            out.force(false);
            file = Files.move(file, file.resolveSibling(String.format(Locale.ROOT, "%012d-%d.clicks", number, clicks)));
        } catch (IOException e) {
            log.warn("Cannot seal {}, which will be sent as it is: {}", file, e.toString());
        }
    }

    List<EncodedClick> read() throws IOException {
        byte[] all = Files.readAllBytes(file);
        List<EncodedClick> encoded = new ArrayList<>();
        for (int start = 0, end = 0; end < all.length; end++) {
            if (all[end] == '\n') {
                if (end - start > PREFIX && all[start + PREFIX] == '{' && all[end - 1] == '}') {
                    int shard = (all[start] - '0') * 10 + (all[start + 1] - '0');
                    if (shard >= 0 && shard < Shards.COUNT) {
                        encoded.add(new EncodedClick(shard, Arrays.copyOfRange(all, start + PREFIX, end)));
                    }
                }
                start = end + 1;
            }
        }
        return encoded;
    }

    void delete() throws IOException {
        Files.deleteIfExists(file);
    }

    /** Lets the other segments go first for a while, after this one could not be read. */
    void postpone(IOException cause) {
        if (!postponed) {
            log.warn("Cannot read {} clicks from {}, and will keep trying: {}", clicks, file, cause.toString());
        }
        postponed = true;
        postponedAt = System.nanoTime();
    }

    boolean isDue() {
        return !postponed || System.nanoTime() - postponedAt >= RETRY_NANOS;
    }

    /** Keeps the file for an operator to look at, under a name that the spool does not read. */
    void setAside(int missing) throws IOException {
        if (Files.notExists(file)) {
            log.error("Dropping {} clicks, because {} was removed from the spool", missing, file);
            return;
        }
        Path damaged = file.resolveSibling(file.getFileName() + ".damaged");
        log.error("Dropping {} clicks that are damaged in the spool. Their file is kept as {}", missing, damaged);
        Files.move(file, damaged, StandardCopyOption.REPLACE_EXISTING);
    }
}
