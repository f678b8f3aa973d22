package io.linkshard.create;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.CanBeAnnotated.Predicates.annotatedWith;
import static com.tngtech.archunit.core.domain.properties.HasReturnType.Predicates.rawReturnType;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import io.linkshard.create.account.signon.IdentityProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.ibatis.annotations.Mapper;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

class ModularityTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.linkshard.create");

    /** Each module, and the modules that it may use. */
    private static final Map<String, List<String>> MODULES = Map.ofEntries(
            Map.entry("platform", List.of()),
            Map.entry("account", List.of("platform")),
            Map.entry("shortdomain", List.of("platform", "account")),
            Map.entry("link", List.of("platform", "account", "shortdomain")),
            Map.entry("analytics", List.of("platform", "account", "shortdomain", "link")),
            Map.entry("transfer", List.of("platform", "account", "shortdomain", "link", "analytics")),
            Map.entry("redirectapi", List.of("platform", "shortdomain", "link")),
            Map.entry("admin", List.of("platform", "account", "shortdomain", "link")),
            Map.entry("webhook", List.of("platform", "account", "shortdomain", "link", "analytics")),
            Map.entry("yourls", List.of("platform", "account", "shortdomain", "link")),
            Map.entry("shlink", List.of("platform", "account", "shortdomain", "link", "analytics")),
            Map.entry("erasure", List.of("platform", "account", "shortdomain", "link", "analytics", "transfer")),
            Map.entry(
                    "console",
                    List.of(
                            "platform",
                            "account",
                            "shortdomain",
                            "link",
                            "analytics",
                            "transfer",
                            "admin",
                            "webhook",
                            "erasure")));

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
    void onlyStoresUseJdbcOrMappers() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..store..", "..platform.mysql..")
                .and()
                .haveNameNotMatching(".*(Store|Mapper)(\\$.*)?")
                .should()
                .dependOnClassesThat(resideInAnyPackage(
                                "java.sql..",
                                "javax.sql..",
                                "org.springframework.jdbc..",
                                "com.baomidou.mybatisplus.core..")
                        .and(not(assignableTo(Throwable.class)))
                        .or(annotatedWith(Mapper.class)))
                .orShould()
                .callMethodWhere(target(rawReturnType(JdbcTemplate.class)))
                .check(CLASSES);
    }

    /** By the names of the source files, since the redirect service is not on this module's class path. */
    @Test
    void noTwoClassesOfTheProductShareAName() throws IOException {
        List<String> names = new ArrayList<>();
        for (String module : List.of("link-common", "link-create-service", "link-redirect-service")) {
            try (Stream<Path> files = Files.walk(Path.of("..", module, "src/main/java"))) {
                files.map(file -> file.getFileName().toString())
                        .filter(name -> name.matches("[A-Z]\\w*\\.java"))
                        .forEach(names::add);
            }
        }
        assertThat(names)
                .hasSizeGreaterThan(100)
                .filteredOn(name -> Collections.frequency(names, name) > 1)
                .isEmpty();
    }

    @Test
    void oneClassCallsReceivers() {
        noClasses()
                .that()
                .haveNameNotMatching(".*\\.ReceiverClient(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.hc..")
                .check(CLASSES);
    }

    @Test
    void nothingCanFetchADestination() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(IdentityProvider.class)
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.net\\.(http\\..*|URL|HttpURLConnection|Socket)|org\\.springframework\\.web\\.client\\..*")
                .check(CLASSES);
    }
}
