package io.linkshard.deploy;

import io.linkshard.local.process.InstalledFiles;
import io.linkshard.system.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One target of the Dockerfile, as a folder that stands for {@code /app} and the commands that run in it. */
record Image(Path files, Map<String, String> environment, List<List<String>> buildSteps, List<String> entrypoint) {
    /** Reads the target's {@code ENV}, {@code RUN} and {@code ENTRYPOINT}, and links the jars into the folder. */
    static Image of(String target, Path files) throws IOException {
        Path jar = InstalledFiles.jar("link-" + target + "-service");
        Files.createDirectories(files);
        Files.createSymbolicLink(files.resolve(jar.getFileName()), jar);
        Files.createSymbolicLink(files.resolve("lib"), jar.resolveSibling("lib"));

        List<String> lines = Sources.text("deploy/Dockerfile")
                .replace("\\\n", " ")
                .lines()
                .dropWhile(line -> !line.matches("FROM \\S+ AS " + target))
                .skip(1)
                .takeWhile(line -> !line.startsWith("FROM "))
                .toList();
        Map<String, String> environment = new HashMap<>();
        instructions(lines, "ENV ")
                .flatMap(pairs -> Stream.of(pairs.split(" +", -1)))
                .map(pair -> pair.split("=", 2))
                .forEach(pair -> environment.put(pair[0], pair[1]));
        return new Image(
                files,
                environment,
                instructions(lines, "RUN ").map(Image::command).toList(),
                instructions(lines, "ENTRYPOINT ")
                        .map(Image::command)
                        .findFirst()
                        .orElseThrow());
    }

    private static Stream<String> instructions(List<String> lines, String keyword) {
        return lines.stream().filter(line -> line.startsWith(keyword)).map(line -> line.substring(keyword.length()));
    }

    /** The image's {@code java} is the Java 25 that {@code bin/test --deploy} found. */
    private static List<String> command(String json) {
        List<String> command = new ArrayList<>(Sources.strings(Http.JSON.readTree(json)));
        command.set(
                0,
                Path.of(System.getProperty("deploy.java.home"), "bin", command.get(0))
                        .toString());
        return command;
    }
}
