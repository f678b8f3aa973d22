package io.linkshard.local;

import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.process.StackDirectory;
import io.linkshard.local.process.StartException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The data directory, held by one launcher at a time. The kernel frees the lock however the launcher ends. */
final class DataDirectory implements AutoCloseable {
    private final StackDirectory stack;
    private final FileChannel lock;

    DataDirectory(Path path) {
        stack = new StackDirectory(path);
        try {
            if (!Files.isDirectory(path)) {
                Files.createDirectories(path);
                Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
            }
            lock = FileChannel.open(path.resolve("launcher.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                throw new StartException(
                        "Linkshard already runs on " + path + ". Stop it, or set LINK_DATA_DIR to another folder.");
            }
            Files.deleteIfExists(stackFile());
        } catch (IOException e) {
            throw new StartException("Cannot write to " + path + ". Set LINK_DATA_DIR to a folder of your own.", e);
        }
    }

    StackDirectory stack() {
        return stack;
    }

    /** Writes {@code stack.json}: the pid and port of each process. */
    synchronized void describe(List<ManagedProcess> processes) {
        ObjectNode description = JsonMapper.shared().createObjectNode();
        for (ManagedProcess process : processes) {
            description.putObject(process.name()).put("pid", process.pid()).put("port", process.port());
        }
        try {
            StackDirectory.writePrivately(stackFile(), description.toPrettyString() + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public synchronized void close() {
        try (lock) {
            Files.deleteIfExists(stackFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path stackFile() {
        return stack.root().resolve("stack.json");
    }
}
