package io.linkshard.local;

import io.linkshard.local.demo.Demo;
import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.process.Ports;
import io.linkshard.local.process.StackDirectory;
import io.linkshard.local.process.StartException;
import io.linkshard.local.process.Tuning;
import io.linkshard.local.server.ClickHouseServer;
import io.linkshard.local.server.KafkaServer;
import io.linkshard.local.server.MySqlServer;
import io.linkshard.local.server.RedisServer;
import io.linkshard.local.service.ConnectionSettings;
import io.linkshard.local.service.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Runs MySQL, Redis, Kafka and both services in the foreground until Ctrl-C or SIGTERM. */
public final class Launcher {
    private final LocalSettings settings;
    private final boolean serversOnly;
    private final boolean demo;
    private final boolean withClickHouse;
    private final Supervisor supervisor = new Supervisor();

    private Launcher(LocalSettings settings, boolean serversOnly, boolean demo, boolean withClickHouse) {
        // Once it has been used, only ClickHouse has the older clicks.
        this.withClickHouse = withClickHouse || Files.isDirectory(settings.dataDirectory.resolve("clickhouse"));
        this.settings = settings;
        this.serversOnly = serversOnly;
        this.demo = demo;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        try {
            boolean serversOnly = List.of(args).equals(List.of("--servers"));

            LocalSettings settings = new LocalSettings(System.getenv());
            if (!serversOnly && !Set.of("--demo", "--clickhouse").containsAll(List.of(args))) {
                System.exit(OperatorCommand.run(settings, List.of(args)));
            }
            new Launcher(
                            settings,
                            serversOnly,
                            List.of(args).contains("--demo"),
                            List.of(args).contains("--clickhouse"))
                    .run();
        } catch (StartException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    private void run() throws IOException {
        DataDirectory data = new DataDirectory(settings.dataDirectory);
        if (data.stack().stopLeftovers() > 0) {
            System.out.println("Stopped the processes that an earlier run left behind.");
        }
        settings.checkPorts(!serversOnly);
        Secrets secrets =
                Secrets.of(settings.dataDirectory, settings.forServices().containsKey("LINK_ADMIN_PASSWORD"));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            System.out.println("Stopping...");
            supervisor.stop();
            data.close();
        }));
        try {
            start(data, secrets);
        } catch (StartException e) {
            if (!supervisor.isStopping()) {
                throw e;
            }
        }
    }

    private void start(DataDirectory data, Secrets secrets) {
        StackDirectory stack = data.stack();
        Tuning tuning = serversOnly ? Tuning.QUICK : Tuning.FULL;
        var mysql = new MySqlServer("mysql", stack, settings.mysqlPort, secrets.mysqlPassword(), tuning);
        if (!serversOnly) {
            SingleMachineTuning.fit(mysql);
        }
        var redis = new RedisServer("redis", stack, settings.redisPort, secrets.redisPassword());
        var kafka = new KafkaServer("kafka", stack, settings.kafkaPort, tuning);
        List<ManagedProcess> processes = new ArrayList<>(List.of(mysql, redis, kafka));

        Map<String, String> clickHouseSettings = Map.of();
        if (withClickHouse) {
            var clickHouse = new ClickHouseServer("clickhouse", stack, Ports.free());
            clickHouse.lowerPriority();
            processes.add(clickHouse);
            clickHouseSettings = clickHouse.forCreate();
        }
        System.out.println(
                "Starting MySQL, Redis" + (withClickHouse ? ", ClickHouse" : "") + " and Kafka in " + stack.root());
        supervisor.start(List.copyOf(processes));

        String summary = "\nThe servers are ready. To run tests on them:\n\n  export LINK_TEST_SERVERS="
                + quoted(stack.root().toString()) + "\n";
        if (!serversOnly) {
            Map<String, String> given = new HashMap<>(settings.forServices());
            given.putIfAbsent("LINK_ADMIN_API_KEY", secrets.adminApiKey());
            given.putIfAbsent("LINK_ADMIN_PASSWORD", secrets.adminPassword());
            ConnectionSettings wiring = new ConnectionSettings(
                    mysql.address(),
                    redis.address(),
                    kafka.bootstrapServers(),
                    settings.create.url(),
                    given.getOrDefault("LINK_INTERNAL_SECRET", secrets.internalSecret()));
            Service create = new Service(Service.Kind.CREATE, "create", stack, settings.create, tuning)
                    .set(given)
                    .set(wiring.forCreate())
                    .set(clickHouseSettings);
            Service redirect = new Service(Service.Kind.REDIRECT, "redirect", stack, settings.redirect, tuning)
                    .set(given)
                    .set(wiring.forRedirect())
                    .unset("LINK_ADMIN_API_KEY")
                    .unset("LINK_ADMIN_PASSWORD");
            SingleMachineTuning.fit(create, redirect);
            warnOfOverridden(given, create.environment());

            System.out.println("Starting the services");
            supervisor.start(List.of(create, redirect));
            processes.addAll(List.of(create, redirect));
            summary = summary(given, secrets, stack) + (demo ? addSamples(given, kafka) : "");
        }
        data.describe(processes);
        processes.forEach(process -> supervisor.watch(process, () -> data.describe(processes)));
        System.out.println(summary + "\nCtrl-C stops everything.");
    }

    private String addSamples(Map<String, String> given, KafkaServer kafka) {
        System.out.println("Adding sample links and clicks");
        try {
            Demo.Filled filled = new Demo(
                            settings.create.url(),
                            given.getOrDefault("LINK_ADMIN_API_KEY", ""),
                            kafka.bootstrapServers(),
                            given.getOrDefault("LINK_KAFKA_TOPIC", "linkshard.clicks"))
                    .fill(Instant.now());
            return "\nFor %d sample links and a month of made-up clicks, sign in as %s with the password %s\n"
                    .formatted(filled.links(), Demo.USER, filled.password());
        } catch (IOException e) {
            return "\nThe samples could not be added. " + e.getMessage() + "\n";
        }
    }

    private static void warnOfOverridden(Map<String, String> given, Map<String, String> used) {
        for (String name : new TreeSet<>(given.keySet())) {
            if (!given.getOrDefault(name, "").equals(used.get(name))) {
                System.err.println(name + " is ignored: the local stack runs on its own servers.");
            }
        }
    }

    /** A secret that the user chose is never printed. */
    private String summary(Map<String, String> given, Secrets secrets, StackDirectory stack) {
        String key = secrets.adminApiKey().equals(given.get("LINK_ADMIN_API_KEY"))
                ? secrets.adminApiKey()
                : "$LINK_ADMIN_API_KEY";
        String password = secrets.adminPassword().isEmpty() ? "as you chose it" : secrets.adminPassword();
        return """

                Linkshard is ready.

                  Short links  %1$s
                  Console      %2$s/console  (user admin, first password %3$s)
                  API          %2$s/api/docs
                  API key      %4$s
                  Metrics      %5$s/actuator/prometheus
                               %6$s/actuator/prometheus
                  Logs         %7$s

                Shorten a URL:

                  curl -H "X-Api-Key: %4$s" --data-urlencode 'url=https://example.com/' %2$s/create
                """.formatted(
                        given.get("LINK_BASE_URL"),
                        LocalSettings.publicUrl(settings.create),
                        password,
                        key,
                        settings.redirect.managementUrl(),
                        settings.create.managementUrl(),
                        stack.logs());
    }

    private static String quoted(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }
}
