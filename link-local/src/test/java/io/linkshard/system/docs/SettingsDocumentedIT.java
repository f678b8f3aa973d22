package io.linkshard.system.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.local.process.Installation;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@code docs/configuration.md} has a row for every setting, and none for a setting that does not exist. */
class SettingsDocumentedIT {
    private static final String ANNOTATION = "org.springframework.boot.context.properties.ConfigurationProperties";
    private static final Pattern READ_BY_NAME =
            Pattern.compile("(?:\\$\\{|getProperty\\(\\s*\"|bind\\(\\s*\")(link\\.[a-z0-9.-]+)");

    @Test
    void theServicesSettingsAreExactlyThoseInTheTables() throws Exception {
        Set<String> settings = new TreeSet<>();
        for (String service : List.of("link-create-service", "link-redirect-service")) {
            URL[] jar = {Installation.jar(service).toUri().toURL()};
            try (URLClassLoader loader = new URLClassLoader(jar, ClassLoader.getPlatformClassLoader())) {
                for (String module : List.of(service, "link-common")) {
                    collect(Installation.home().resolve(module + "/src/main"), loader, settings);
                }
            }
        }

        Set<String> rows = documented("link\\.[^`]+");
        assertThat(settings.stream().filter(name -> !rows.contains(name)))
                .as("settings with no row")
                .isEmpty();
        assertThat(rows.stream().filter(name -> !settings.contains(name)))
                .as("rows with no setting")
                .isEmpty();
    }

    @Test
    void everyVariableThatTheLauncherTakesIsInATable() throws IOException {
        Path source = Installation.home().resolve("link-local/src/main/java/io/linkshard/local/LocalSettings.java");
        List<String> variables = groups(Pattern.compile("(?:take|port)\\(\\s*\"(LINK_\\w+)"), Files.readString(source));

        assertThat(variables).isNotEmpty().isSubsetOf(documented("LINK_\\w+"));
    }

    /** The names in the first column of the page's tables. */
    private static Set<String> documented(String form) throws IOException {
        Set<String> names = new TreeSet<>();
        Files.readAllLines(Installation.home().resolve("docs/configuration.md")).stream()
                .filter(line -> line.startsWith("| `"))
                .map(row -> row.substring(0, row.indexOf('|', 1)))
                .forEach(cell -> names.addAll(groups(Pattern.compile("`(" + form + ")`"), cell)));
        return names;
    }

    private static void collect(Path main, ClassLoader loader, Set<String> settings) throws Exception {
        try (Stream<Path> files = Files.walk(main)) {
            for (Path file : files.filter(path -> path.toString().matches(".*\\.(java|yml)"))
                    .toList()) {
                String text = Files.readString(file);
                settings.addAll(groups(READ_BY_NAME, text));
                if (text.contains("@ConfigurationProperties(")) {
                    String name = main.resolve("java").relativize(file).toString();
                    collect(Class.forName(name.replace(".java", "").replace('/', '.'), false, loader), settings);
                }
            }
        }
    }

    private static void collect(Class<?> type, Set<String> settings) throws ReflectiveOperationException {
        for (Annotation annotation : type.getAnnotations()) {
            if (annotation.annotationType().getName().equals(ANNOTATION)) {
                assertThat(type).isRecord();
                collect((String) annotation.annotationType().getMethod("value").invoke(annotation), type, settings);
            }
        }
        for (Class<?> nested : type.getDeclaredClasses()) {
            collect(nested, settings);
        }
    }

    private static void collect(String prefix, Class<?> record, Set<String> settings) {
        for (RecordComponent component : record.getRecordComponents()) {
            String name = prefix + "."
                    + component.getName().replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT);
            if (component.getType().isRecord()) {
                collect(name, component.getType(), settings);
            } else if (component.getGenericType() instanceof ParameterizedType list
                    && list.getActualTypeArguments()[0] instanceof Class<?> element
                    && element.isRecord()) {
                collect(name + "[0]", element, settings);
            } else {
                settings.add(name);
            }
        }
    }

    private static List<String> groups(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1)).toList();
    }
}
