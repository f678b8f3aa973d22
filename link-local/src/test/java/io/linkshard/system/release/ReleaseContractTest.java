package io.linkshard.system.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.local.process.InstalledFiles;
import io.linkshard.system.Http;
import java.nio.file.Files;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The promises of each release that need no running service to check. {@link ReleaseIT} has the others. */
class ReleaseContractTest {

    /** {@code OpenApiIT} makes sure that the committed description is the one that is served. */
    @ParameterizedTest
    @MethodSource("io.linkshard.system.release.Fixture#all")
    void everyRouteAndFieldKeepsItsType(Fixture fixture) {
        var released = new ApiContract(Http.JSON.readTree(fixture.file("openapi.json")));
        var today = new ApiContract(Http.JSON.readTree(InstalledFiles.home().resolve("docs/openapi.json")));

        assertThat(String.join("\n", today.breaksOf(released))).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("io.linkshard.system.release.Fixture#all")
    void releasedMigrationsAreUnchanged(Fixture fixture) throws Exception {
        assertThat(Files.readAllLines(fixture.file("migrations.txt")))
                .isNotEmpty()
                .isSubsetOf(OperatorContract.migrations(InstalledFiles.home()));
    }
}
