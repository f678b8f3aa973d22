package io.linkshard.system.clients;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Runs the scripts in {@code src/test/clients}, with the packages that its {@code package.json} pins. */
@UsesShared
class NodeClientsIT {
    private static final Path WORK = Path.of("target/clients").toAbsolutePath();

    private final TestStack stack = TestStack.shared();

    @BeforeAll
    static void install() throws Exception {
        Files.createDirectories(WORK);
        for (String name : List.of("package.json", "shlink.js", "journey.ts")) {
            Files.copy(Path.of("src/test/clients", name), WORK.resolve(name), StandardCopyOption.REPLACE_EXISTING);
        }
        run("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline");
    }

    @Test
    void shlinksSdkWorksOnLinksTagsAndVisits() throws Exception {
        run("node", "shlink.js", stack.api().base(), newKey());
    }

    @Test
    void aClientGeneratedFromTheOpenApiFileRunsTheJourney() throws Exception {
        Files.write(
                WORK.resolve("openapi.json"),
                stack.api().get("/api/openapi.json").expect(200).bytes());

        run("node_modules/.bin/openapi-typescript", "openapi.json", "--default-non-nullable=false", "-o", "api.d.ts");
        run(
                "node_modules/.bin/tsc",
                "--strict",
                "--skipLibCheck",
                "--target",
                "es2022",
                "--module",
                "nodenext",
                "journey.ts");
        run("node", "journey.js", stack.api().base(), newKey());
    }

    private String newKey() {
        return OtherApisIT.keyOf(stack.newWorkspace(), "editor");
    }

    private static void run(String... command) throws IOException, InterruptedException {
        Path output = Files.createTempFile(WORK, "output", ".log");
        Process process = new ProcessBuilder(command)
                .directory(WORK.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            boolean passed = process.waitFor(5, TimeUnit.MINUTES) && process.exitValue() == 0;
            assertThat(passed)
                    .as("%s %s printed %s", command[0], command[1], Files.readString(output))
                    .isTrue();
        } finally {
            process.destroyForcibly();
            Files.delete(output);
        }
    }
}
