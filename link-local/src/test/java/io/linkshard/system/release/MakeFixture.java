package io.linkshard.system.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.local.process.Ports;
import io.linkshard.local.process.StackDirectory;
import io.linkshard.local.service.Service;
import io.linkshard.system.Http;
import io.linkshard.system.StackPlan;
import io.linkshard.system.TestStack;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** The program behind {@code bin/make-fixture}. Its arguments: the release's built checkout, version and commit. */
public final class MakeFixture {

    private MakeFixture() {}

    public static void main(String[] arguments) {
        try {
            make(
                    Path.of(arguments[0]).toAbsolutePath(),
                    new Fixture(Fixture.RELEASES.resolve(arguments[1])),
                    arguments[2]);
        } catch (Exception | AssertionError e) {
            e.printStackTrace();
            System.exit(1);
        }
        System.exit(0);
    }

    private static void make(Path checkout, Fixture fixture, String commit) throws Exception {
        StackDirectory.delete(fixture.folder());
        Files.createDirectories(fixture.folder());
        fixture.write("openapi.json", List.of(Http.JSON.readTree(checkout.resolve("docs/openapi.json"))));
        Files.write(fixture.file("settings.txt"), OperatorContract.settings(checkout));
        Files.write(fixture.file("migrations.txt"), OperatorContract.migrations(checkout));

        System.out.println("Storing the data");
        SampleData data = store(checkout, fixture);
        fixture.write(
                "release.json",
                List.of(Http.fields("commit", commit, "frozenAt", Instant.now().toString())));

        System.out.println("Recording the answers");
        try (TestStack stack = plan("fixture-answers", checkout).build()) {
            fixture.open(stack);
            fixture.write("answers.jsonl", new AnswerRecorder(stack, data, fixture.frozenAt()).record());
            Files.write(fixture.file("metrics.txt"), OperatorContract.metrics(stack));
            var commands = OperatorContract.commands(stack);
            assertThat(commands).contains("command restore");
            Files.write(fixture.file("commands.txt"), commands);
        }
    }

    private static SampleData store(Path checkout, Fixture fixture) throws Exception {
        try (Socket noKafka = new Socket();
                TestStack stack = plan("fixture-data", checkout)
                        .createInstances(2)
                        .redirectNodes(2)
                        .build()) {
            noKafka.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            stack.create(0).set("LINK_ROLES", "api");
            stack.create(1)
                    .set("LINK_ROLES", "analytics,jobs")
                    .set("LINK_LIFECYCLE_IDLE_AFTER", "10d")
                    .set("LINK_LIFECYCLE_RETENTION", "730d");
            stack.redirect(1).set("LINK_KAFKA_BOOTSTRAP_SERVERS", Ports.LOOPBACK + ":" + noKafka.getLocalPort());
            stack.start();
            SampleData data = new SampleData(stack);
            data.store();
            stack.services().forEach(Service::kill);
            // These name the machine, and would only make each test wait until they have run out.
            stack.sql().update("DELETE FROM shedlock");
            fixture.save(stack, stack.redirect(1).directory().resolve("spool"));
            return data;
        }
    }

    private static StackPlan plan(String name, Path checkout) {
        return Fixture.plan(name).adjust(process -> {
            if (process instanceof Service service) {
                String module = service.kind().module();
                service.program(List.of(
                        "-jar",
                        checkout.resolve(module + "/target/" + module + ".jar").toString()));
            }
        });
    }
}
