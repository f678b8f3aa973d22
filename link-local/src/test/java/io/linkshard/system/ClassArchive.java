package io.linkshard.system;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.linkshard.local.process.InstalledFiles;
import io.linkshard.local.process.Programs;
import io.linkshard.local.process.StackDirectory;
import io.linkshard.local.process.StartException;
import io.linkshard.local.service.Service;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/**
 * Starts the services of tests faster, with the JVM's class data sharing. The first start of a service lists the classes
 * that it loads, and later ones map them from an archive in the user's cache.
 *
 * <p>Only libraries are archived, so an archive lasts until a dependency changes. For that they must come first on the
 * class path, which is why these services are not run with {@code -jar}.
 */
final class ClassArchive {

    private static final Path CACHE = Programs.cache().resolve("class-archives");
    private static final String JAVA = "java" + Runtime.version().feature();
    private static final String LOADED = "loaded-classes.txt";
    private static final int ARCHIVES_KEPT = 6;

    private ClassArchive() {}

    static synchronized void use(Service service) {
        Path jar = InstalledFiles.jar(service.kind().module());
        try (JarFile file = new JarFile(jar.toFile())) {
            if (!Files.exists(classList(service))) {
                service.program(List.of(
                        "-XX:DumpLoadedClassList=" + service.directory().resolve(LOADED), "-jar", jar.toString()));
                return;
            }
            Attributes manifest = file.getManifest().getMainAttributes();
            List<String> libraries = new ArrayList<>();
            StringBuilder identity = new StringBuilder(System.getProperty("java.home") + Runtime.version());
            for (String name : manifest.getValue(Attributes.Name.CLASS_PATH).split(" ")) {
                if (!name.startsWith("lib/link-")) {
                    Path library = jar.resolveSibling(name).toRealPath();
                    libraries.add(library.toString());
                    identity.append(library).append(Files.getLastModifiedTime(library));
                }
            }
            String classPath = String.join(File.pathSeparator, libraries);
            Path archive = CACHE.resolve("%s-%08x.jsa"
                    .formatted(service.kind().module(), identity.toString().hashCode()));
            if (Files.exists(archive) || dump(classList(service), classPath, archive)) {
                service.program(List.of(
                        "-XX:SharedArchiveFile=" + archive,
                        "-cp",
                        classPath + File.pathSeparator + jar,
                        manifest.getValue(Attributes.Name.MAIN_CLASS)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For a service that is ready, and so has loaded what a start needs. */
    static void keepClassList(Service service) {
        Path loaded = service.directory().resolve(LOADED);
        if (Files.exists(classList(service)) || !Files.exists(loaded)) {
            return;
        }
        try {
            String text = Files.readString(loaded);
            // The JVM is still writing, so the last line may be cut short.
            List<String> lines = text.substring(0, text.lastIndexOf('\n') + 1)
                    .lines()
                    .filter(line -> !line.contains("io/linkshard") && !line.contains(" source: "))
                    .toList();
            Files.createDirectories(CACHE);
            StackDirectory.writePrivately(classList(service), String.join("\n", lines) + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path classList(Service service) {
        return CACHE.resolve(service.kind().module() + "-" + JAVA + ".txt");
    }

    /** False if another test run is making an archive just now, or this JVM cannot make one. */
    private static boolean dump(Path classList, String classPath, Path archive) throws IOException {
        try (FileChannel lock = FileChannel.open(CACHE.resolve("lock"), CREATE, WRITE)) {
            if (lock.tryLock() == null) {
                return false;
            }
            Path draft = CACHE.resolve("draft");
            Programs.run(List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-Xshare:dump",
                    "-Xmx1g",
                    "-XX:+UseSerialGC",
                    "-XX:SharedClassListFile=" + classList,
                    "-XX:SharedArchiveFile=" + draft,
                    "-cp",
                    classPath));
            Files.move(draft, archive, ATOMIC_MOVE);
            try (Stream<Path> files = Files.list(CACHE)) {
                files.filter(file -> file.toString().endsWith(".jsa"))
                        .sorted(Comparator.comparingLong(file -> -file.toFile().lastModified()))
                        .skip(ARCHIVES_KEPT)
                        .forEach(StackDirectory::delete);
            }
            return true;
        } catch (StartException e) {
            System.err.println("The services will start without a class archive. " + e.getMessage());
            return false;
        }
    }
}
