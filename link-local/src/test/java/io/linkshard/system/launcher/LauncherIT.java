package io.linkshard.system.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.local.process.ChildProcessCleanup;
import io.linkshard.local.process.InstalledFiles;
import io.linkshard.local.process.Ports;
import io.linkshard.local.process.Programs;
import io.linkshard.local.process.StackDirectory;
import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.TestStack;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** {@code bin/run} as a user meets it: from the archive, unpacked into a path with spaces. */
@Tag("deploy")
class LauncherIT {
    private static final ConditionFactory SOON = await().atMost(Duration.ofMinutes(3));
    private static Path home;

    private final int redirectPort = Ports.free();
    private final int createPort = Ports.free();
    private final Map<String, String> settings = new HashMap<>(Map.of(
            "JAVA_TOOL_OPTIONS",
            "-XX:TieredStopAtLevel=1",
            "LINK_REDIRECT_PORT",
            Integer.toString(redirectPort),
            "LINK_CREATE_PORT",
            Integer.toString(createPort),
            "LINK_REDIRECT_MANAGEMENT_PORT",
            Integer.toString(Ports.free()),
            "LINK_CREATE_MANAGEMENT_PORT",
            Integer.toString(Ports.free())));
    private final List<Run> runs = new ArrayList<>();

    @BeforeAll
    static void unpack() throws IOException {
        home = Files.createDirectories(
                TestStack.emptyDirectory("launcher").root().resolve("my link shard"));
        Path target = InstalledFiles.home().resolve("link-local/target");
        try (DirectoryStream<Path> archives = Files.newDirectoryStream(target, "linkshard-*.tar.gz")) {
            String archive = archives.iterator().next().toString();
            Programs.run(List.of("tar", "-xzf", archive, "--strip-components=1", "-C", home.toString()));
        }
    }

    @AfterEach
    void stop() throws InterruptedException {
        for (Run run : runs) {
            run.process.destroy();
            run.process.waitFor(2, TimeUnit.MINUTES);
        }
    }

    @Test
    void keepsLinksAndClicksThroughCrashesAndLeavesNoProcessBehind() throws Exception {
        Run first =
                start(List.of("sh", "-c", "exec " + readmeCommands().get(0))).awaitReady();
        assertThat(stackFile().propertyNames()).containsExactly("mysql", "redis", "kafka", "create", "redirect");
        Http api = new Http("http://127.0.0.1:" + createPort).key(first.printed("API key +(\\S+)"));
        Http visitor = new Http("http://127.0.0.1:" + redirectPort).header("User-Agent", "curl/8.5.0");

        String shortUrl = Programs.run(List.of("sh", "-c", first.printed("(curl .*)") + " --silent --noproxy '*'"))
                .strip();
        assertThat(shortUrl).startsWith("http://localhost:" + redirectPort + "/");
        String code = shortUrl.substring(shortUrl.lastIndexOf('/') + 1);
        assertThat(visitor.get("/" + code).expect(302).location()).isEqualTo("https://example.com/");
        SOON.until(() -> api.link(code).path("clicks").asInt() == 1);

        assertThat(run().failure())
                .startsWith("Linkshard already runs on " + home)
                .hasLineCount(1);

        ProcessHandle redis = process(stackFile().get("redis"));
        redis.destroyForcibly();
        SOON.until(() -> stackFile().at("/redis/pid").asLong() != redis.pid());

        // The worst case: the launcher dies, and so does the shell that would have cleaned up after it.
        List<ProcessHandle> orphans =
                stackFile().valueStream().map(LauncherIT::process).toList();
        first.process.children().filter(child -> !orphans.contains(child)).forEach(ProcessHandle::destroyForcibly);
        first.process.destroyForcibly().waitFor();
        assertThat(orphans).allMatch(StackDirectory::running);

        Run second = run("--clickhouse").awaitReady();
        assertThat(orphans).noneMatch(StackDirectory::running);
        visitor.get("/" + code).expect(302);
        SOON.until(() -> api.link(code).path("clicks").asInt() == 2);

        Http management = new Http("http://127.0.0.1:" + settings.get("LINK_CREATE_MANAGEMENT_PORT"));
        SOON.until(
                () -> new Metrics(management.get("/actuator/prometheus").text()).value("link_clickhouse_ready") == 1);
        SOON.until(() ->
                api.get("/api/v1/stats?country.not=AQ").json().path("clicks").asInt() == 2);

        List<ProcessHandle> children = second.process.descendants().toList();
        second.process.destroy();
        SOON.until(() -> !second.process.isAlive() && children.stream().noneMatch(StackDirectory::running));
        assertThat(home.resolve("data/stack.json")).doesNotExist();
    }

    @Test
    void aLauncherKilledOutrightTakesItsServersWithIt() throws Exception {
        settings.put("LINK_DATA_DIR", home.resolve("only servers").toString());
        Run servers = run("--servers").awaitReady();
        List<ProcessHandle> children = servers.process.descendants().toList();
        assertThat(children).hasSizeGreaterThanOrEqualTo(3);

        servers.process.destroyForcibly();

        SOON.until(() -> children.stream().noneMatch(StackDirectory::running));
    }

    @Test
    void aBusyPortIsOneLineThatNamesTheSetting() throws Exception {
        try (ServerSocket busy = new ServerSocket(createPort, 1, InetAddress.getLoopbackAddress())) {
            assertThat(run().failure())
                    .isEqualTo(
                            "Port %d is in use. Free it, or set LINK_CREATE_PORT to another port.\n",
                            busy.getLocalPort());
        }
    }

    /** The first is run above, and the second is what runs this test. */
    @Test
    void theReadmeGivesTwoCommands() throws IOException {
        assertThat(readmeCommands()).map(line -> line.replaceFirst(" *#.*", "")).containsExactly("bin/run", "bin/test");
    }

    @Test
    void aBadPortIsOneLineThatNamesTheSetting() throws Exception {
        settings.put("LINK_REDIRECT_PORT", "80a");
        assertThat(run().failure()).isEqualTo("LINK_REDIRECT_PORT must be a port from 1 to 65535, not \"80a\".\n");
    }

    private Run run(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(home.resolve("bin/run").toString()));
        command.addAll(List.of(arguments));
        return start(command);
    }

    /** The lines of the README's first block of code. */
    private static List<String> readmeCommands() throws IOException {
        return Files.readString(home.resolve("README.md"))
                .split("```(sh\n)?")[1]
                .lines()
                .toList();
    }

    private Run start(List<String> command) throws IOException {
        Path output = Files.createTempFile(home.getParent(), "run-", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("LINK_") || name.endsWith("_OPTIONS"));
        builder.environment().putAll(settings);
        Run run = new Run(builder.start(), output);
        ChildProcessCleanup.watch(run.process);
        runs.add(run);
        return run;
    }

    private static JsonNode stackFile() {
        return Http.JSON.readTree(home.resolve("data/stack.json"));
    }

    private static ProcessHandle process(JsonNode entry) {
        return ProcessHandle.of(entry.path("pid").asLong()).orElseThrow();
    }

    private record Run(Process process, Path output) {
        Run awaitReady() throws IOException {
            SOON.until(() -> !process.isAlive() || Files.readString(output).contains("Ctrl-C stops everything."));
            assertThat(process.isAlive()).as(Files.readString(output)).isTrue();
            return this;
        }

        String printed(String pattern) throws IOException {
            Matcher match = Pattern.compile(pattern).matcher(Files.readString(output));
            assertThat(match.find()).as(pattern).isTrue();
            return match.group(1);
        }

        String failure() throws IOException {
            SOON.until(() -> !process.isAlive());
            assertThat(process.exitValue()).isEqualTo(1);
            return Files.readString(output).replaceAll("(?m)^Picked up .*\n", "");
        }
    }
}
