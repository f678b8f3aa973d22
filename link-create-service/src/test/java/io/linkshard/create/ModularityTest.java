package io.linkshard.create;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ModularityTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.linkshard.create");

    /** Each module, and the modules that it may use. */
    private static final Map<String, List<String>> MODULES = Map.of(
            "platform", List.of(),
            "account", List.of("platform"),
            "shortdomain", List.of("platform", "account"),
            "link", List.of("platform", "account", "shortdomain"),
            "analytics", List.of("platform", "account", "shortdomain", "link"),
            "transfer", List.of("platform", "account", "shortdomain", "link"),
            "redirectapi", List.of("platform", "shortdomain", "link"),
            "admin", List.of("platform", "account", "shortdomain", "link"),
            "console", List.of("platform", "account", "shortdomain", "link", "analytics", "transfer", "admin"));

    @Test
    void aModuleUsesOnlyTheModulesThatItMay() {
        LayeredArchitecture rule = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String module : MODULES.keySet()) {
            rule = rule.layer(module).definedBy("io.linkshard.create." + module + "..");
        }
        for (var module : MODULES.entrySet()) {
            var layer = rule.whereLayer(module.getKey());
            rule = module.getValue().isEmpty()
                    ? layer.mayNotAccessAnyLayer()
                    : layer.mayOnlyAccessLayers(module.getValue().toArray(String[]::new));
        }
        rule.ensureAllClassesAreContainedInArchitectureIgnoring("io.linkshard.create")
                .check(CLASSES);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("io.linkshard.create.(**)").should().beFreeOfCycles().check(CLASSES);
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
