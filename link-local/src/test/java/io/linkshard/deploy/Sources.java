package io.linkshard.deploy;

import io.linkshard.local.process.InstalledFiles;
import io.linkshard.local.process.Programs;
import io.linkshard.system.Http;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;

/** Reads the checkout's deployment files, through the tools that an operator would use on them. */
final class Sources {
    private Sources() {}

    static Path path(String relative) {
        return InstalledFiles.home().resolve(relative);
    }

    static String text(String relative) {
        try {
            return Files.readString(path(relative));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<JsonNode> yaml(String text) {
        List<JsonNode> documents = new ArrayList<>();
        new Yaml().loadAll(text).forEach(document -> documents.add(Http.JSON.valueToTree(document)));
        return documents;
    }

    static String run(String program, String... arguments) {
        List<String> command = new ArrayList<>(List.of(Programs.require(program).toString()));
        command.addAll(List.of(arguments));
        return Programs.run(command);
    }

    /** The Compose file with its defaults and every profile, whatever settings the person who runs the tests has. */
    static JsonNode compose(Path scratch) throws IOException {
        Path project = Files.createDirectories(scratch.resolve("compose-project"));
        for (String entry : List.of("deploy", "k8s")) {
            Files.createSymbolicLink(project.resolve(entry), path(entry));
        }
        Path file = Files.copy(path("docker-compose.yml"), project.resolve("docker-compose.yml"));
        String compose = Programs.require("docker-compose").toString();
        String home = "HOME=" + scratch;
        return Http.JSON.readTree(
                run("env", "-i", home, compose, "--file=" + file, "--profile=*", "config", "--format=json"));
    }

    static List<String> strings(JsonNode array) {
        return array.valueStream().map(JsonNode::asString).toList();
    }
}
