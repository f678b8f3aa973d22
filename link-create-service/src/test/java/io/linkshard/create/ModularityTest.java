package io.linkshard.create;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ModularityTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.linkshard.create");

    @Test
    void featuresHaveNoCycles() {
        slices().matching("io.linkshard.create.(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void nothingCanFetchADestination() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.net\\.(http\\..*|URL|HttpURLConnection|Socket)|org\\.springframework\\.web\\.client\\..*")
                .check(CLASSES);
    }
}
