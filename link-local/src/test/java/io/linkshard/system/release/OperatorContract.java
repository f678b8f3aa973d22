package io.linkshard.system.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.local.service.Service;
import io.linkshard.system.Metrics;
import io.linkshard.system.Settings;
import io.linkshard.system.TestStack;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What an operator relies on, as lines of text. A release's lines must all be among today's. */
final class OperatorContract {

    /** Our own metrics, and those of libraries that the dashboard and the alerts use. */
    private static final String METRIC =
            "(?:link_|hikaricp_connections|http_server_requests_seconds|jvm_memory_used|process_cpu_usage)\\w*";

    private static final Pattern METRIC_TYPE = Pattern.compile("(?m)^# TYPE (" + METRIC + ") (\\w+)");
    private static final Pattern SERIES = Pattern.compile("(?m)^(" + METRIC + ")\\{(.*)}");
    private static final Pattern LABEL = Pattern.compile("(?:^|\",)(\\w+)=\"");

    private OperatorContract() {}

    static Set<String> settings(Path checkout) throws IOException, ReflectiveOperationException {
        Set<String> lines = new TreeSet<>();
        Settings.ofServices(checkout).forEach((name, type) -> {
            lines.add(name);
            values(type).forEach(value -> lines.add(name + " takes " + value));
        });
        lines.addAll(Settings.ofLauncher(checkout));
        return lines;
    }

    private static Stream<String> values(Type type) {
        if (type instanceof ParameterizedType list) {
            return values(list.getActualTypeArguments()[0]).map(item -> "a list of " + item);
        }
        Class<?> plain = (Class<?>) type;
        if (plain.isEnum()) {
            return Stream.of(plain.getFields())
                    .filter(field -> field.isEnumConstant())
                    .map(field -> field.getName().toLowerCase(Locale.ROOT));
        }
        return switch (plain.getSimpleName()) {
            case "Object" -> Stream.of();
            case "boolean", "Boolean" -> Stream.of("true", "false");
            case "short", "Short", "int", "Integer", "long", "Long" -> Stream.of("an integer");
            case "Duration" -> Stream.of("a duration");
            case "DataSize" -> Stream.of("a size");
            default -> Stream.of("text");
        };
    }

    /** Each metric's type and labels. */
    static Set<String> metrics(TestStack stack) {
        Set<String> lines = new TreeSet<>();
        for (Service service : stack.services()) {
            String scrape = Metrics.of(service).text();
            String prefix = service.name() + ": ";
            METRIC_TYPE
                    .matcher(scrape)
                    .results()
                    .forEach(type -> lines.add(prefix + type.group(1) + " is a " + type.group(2)));
            SERIES.matcher(scrape)
                    .results()
                    .forEach(series -> LABEL.matcher(series.group(2))
                            .results()
                            .forEach(
                                    label -> lines.add(prefix + series.group(1) + " has the label " + label.group(1))));
        }
        return lines;
    }

    /** The create service's commands, which it lists when it is given an unknown one, and its jobs. */
    static Set<String> commands(TestStack stack) throws IOException {
        Set<String> lines = new TreeSet<>();
        stack.api()
                .key(Fixture.ADMIN_KEY)
                .get("/api/v1/admin/jobs")
                .expect(200)
                .json()
                .get("items")
                .forEach(job -> lines.add("job " + job.get("name").asString()));
        List<String> command = new ArrayList<>(stack.create().command());
        command.add("no-such-command");
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().putAll(stack.create().environment());
        String output = new String(builder.start().getInputStream().readAllBytes(), UTF_8);
        Pattern.compile("Unknown command.*: (.*)")
                .matcher(output)
                .results()
                .flatMap(list -> Stream.of(list.group(1).split(", ")))
                .forEach(name -> lines.add("command " + name));
        return lines;
    }

    /** Each migration's SHA-256 and name. */
    static Set<String> migrations(Path checkout) throws IOException, NoSuchAlgorithmException {
        Path folder = checkout.resolve("link-create-service/src/main/resources/db");
        Set<String> lines = new TreeSet<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                byte[] digest = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file));
                lines.add(folder.relativize(file) + " " + HexFormat.of().formatHex(digest));
            }
        }
        return lines;
    }
}
