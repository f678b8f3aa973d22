package io.linkshard.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the settings of a built checkout in its sources and jars. */
public final class Settings {

    private static final String ANNOTATION = "org.springframework.boot.context.properties.ConfigurationProperties";
    private static final Pattern READ_BY_NAME =
            Pattern.compile("(?:\\$\\{|getProperty\\(\\s*\"|bind\\(\\s*\")(link\\.[a-z0-9.-]+)");
    private static final Pattern LAUNCHER_VARIABLE = Pattern.compile("(?:take|port)\\(\\s*\"(LINK_\\w+)");

    private Settings() {}

    /** Each setting with its type, which is {@code Object} for one that is only read by name. */
    public static Map<String, Type> ofServices(Path checkout) throws IOException, ReflectiveOperationException {
        Map<String, Type> settings = new TreeMap<>();
        for (String service : List.of("link-create-service", "link-redirect-service")) {
            URL[] jar = {
                checkout.resolve(service + "/target/" + service + ".jar")
                        .toUri()
                        .toURL()
            };
            try (URLClassLoader loader = new URLClassLoader(jar, ClassLoader.getPlatformClassLoader())) {
                for (String module : List.of(service, "link-common")) {
                    collect(checkout.resolve(module + "/src/main"), loader, settings);
                }
            }
        }
        return settings;
    }

    /** The environment variables of {@code bin/run}. */
    public static List<String> ofLauncher(Path checkout) throws IOException {
        Path source = checkout.resolve("link-local/src/main/java/io/linkshard/local/LocalSettings.java");
        return groups(LAUNCHER_VARIABLE, Files.readString(source));
    }

    private static void collect(Path main, ClassLoader loader, Map<String, Type> settings)
            throws IOException, ReflectiveOperationException {
        try (Stream<Path> files = Files.walk(main)) {
            for (Path file : files.filter(path -> path.toString().matches(".*\\.(java|yml)"))
                    .toList()) {
                String text = Files.readString(file);
                groups(READ_BY_NAME, text).forEach(name -> settings.putIfAbsent(name, Object.class));
                if (text.contains("@ConfigurationProperties(")) {
                    String name = main.resolve("java").relativize(file).toString();
                    collect(Class.forName(name.replace(".java", "").replace('/', '.'), false, loader), settings);
                }
            }
        }
    }

    private static void collect(Class<?> type, Map<String, Type> settings) throws ReflectiveOperationException {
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

    private static void collect(String prefix, Class<?> record, Map<String, Type> settings) {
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
                settings.put(name, component.getGenericType());
            }
        }
    }

    private static List<String> groups(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1)).toList();
    }
}
