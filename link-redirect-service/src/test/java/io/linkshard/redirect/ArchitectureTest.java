package io.linkshard.redirect;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.sql.DriverManager;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.springframework.context.SmartLifecycle;

class ArchitectureTest {
    private static final JavaClasses SERVICE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.linkshard.redirect");

    @Test
    void featuresFormNoCycle() {
        slices().matching("io.linkshard.redirect.(*)..")
                .should()
                .beFreeOfCycles()
                .check(SERVICE);
    }

    @Test
    void thereIsNoWayToMySql() {
        assertThat(DriverManager.drivers()).isEmpty();
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.sql..", "javax.sql..")
                .check(SERVICE);
    }

    @Test
    void codeOnTheEventLoopWaitsForNothing() {
        noClasses()
                .that()
                .resideInAnyPackage("..server..", "..visit..", "..upstream..", "..lookup..")
                .and()
                // These wait on threads of their own.
                .doNotImplement(SmartLifecycle.class)
                .should()
                .callMethod(CompletableFuture.class, "join")
                .orShould()
                .callMethod(CompletableFuture.class, "get")
                .orShould()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.file..", "org.apache.kafka..", "java.util.concurrent.locks..")
                .check(SERVICE);
    }
}
