package io.linkshard.local.process;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Finds the modules' jars: in {@code MODULE/target/} of a checkout, in {@code MODULE/} of the unpacked archive. */
public final class InstalledFiles {
    private static final Path OWN_FOLDER = ownFolder();
    private static final boolean CHECKOUT = OWN_FOLDER.endsWith("target");

    private InstalledFiles() {}

    /** The folder that holds {@code bin/}. */
    public static Path home() {
        return OWN_FOLDER.resolve(CHECKOUT ? "../.." : "..").normalize();
    }

    public static Path jar(String module) {
        Path jar = home().resolve(CHECKOUT ? module + "/target" : module).resolve(module + ".jar");
        if (!Files.isRegularFile(jar)) {
            throw new StartException(jar + " is missing. Build it with: mvn package -DskipTests");
        }
        return jar;
    }

    private static Path ownFolder() {
        try {
            var location =
                    InstalledFiles.class.getProtectionDomain().getCodeSource().getLocation();
            return Objects.requireNonNull(Path.of(location.toURI()).getParent());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
