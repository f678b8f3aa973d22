package io.linkshard.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.process.Ports;
import io.linkshard.local.process.Programs;
import io.linkshard.local.process.StackDirectory;
import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;

/**
 * Runs the images' commands with the environments of the overlays and of Compose, one after the other on the same
 * servers. The first meets an empty database with three pods at once, and makes the topics, which one broker could not
 * give the three replicas of production.
 */
@Tag("deploy")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DeployedIT {
    private static final ConditionFactory SOON =
            await().atMost(Duration.ofMinutes(2)).pollInterval(Duration.ofMillis(300));
    private static final Map<String, Image> IMAGES = new HashMap<>();
    private static StackDirectory stack;
    private static Path secrets;
    private static JsonNode compose;
    private static ManagedServers servers;

    private final List<ManagedProcess> running = new ArrayList<>();

    @BeforeAll
    static void buildImagesAndStartServers() throws Exception {
        stack = TestStack.emptyDirectory("deployed");
        secrets = Files.createDirectories(stack.root().resolve("secrets"));
        compose = Sources.compose(stack.root()).path("services");
        runScript("secrets");
        servers = new ManagedServers(stack, secret("create/link.mysql.password"), secret("shared/link.redis.password"));
        servers.start();

        Map<String, String> training = Map.of(
                "localhost:6379", servers.plain().get("redis"),
                "localhost:9092", servers.plain().get("kafka"),
                "localhost:8081", "127.0.0.1:" + Ports.free(),
                "/tmp/training", stack.root().resolve("training").toString());
        for (String target : List.of("create", "redirect")) {
            Image image = Image.of(target, stack.root().resolve("images/" + target));
            for (List<String> step : image.buildSteps()) {
                var inFolder = Stream.of(
                        "sh", "-c", "cd \"$0\" && exec \"$@\"", image.files().toString());
                Programs.run(Stream.concat(inFolder, step.stream().map(word -> Container.swapped(word, training)))
                        .toList());
            }
            IMAGES.put("linkshard-" + target, image);
        }
    }

    @AfterEach
    void stopContainers() {
        ManagedProcess.inParallel(running, ManagedProcess::stop);
    }

    @AfterAll
    static void stopServers() {
        servers.processes().forEach(ManagedProcess::kill);
        servers.processes().forEach(server -> StackDirectory.delete(server.directory()));
    }

    @Test
    @Order(1)
    void theDevOverlayDoesTheMainJob() throws IOException {
        Manifests manifests = Manifests.of(Sources.path("k8s/overlays/dev"));
        Map<String, String> addresses = new HashMap<>();
        servers.plain().forEach((name, address) -> {
            JsonNode service = manifests.get("Service", name);
            int port = service.at("/spec/ports/0/port").asInt();
            JsonNode container = Manifests.container(manifests.workloadBehind(service));
            assertThat(Manifests.port(container, service.at("/spec/ports/0/targetPort")))
                    .isEqualTo(port);
            addresses.put(name + ":" + port, address);
        });

        JsonNode link = runOverlay("dev", manifests, addresses, "linkshard.localhost");

        assertThat(link.hasNonNull("expiresAt")).isFalse();
    }

    @Test
    @Order(2)
    void theProductionOverlayDoesTheMainJobOverTls() throws IOException {
        Path copy = stack.root().resolve("k8s");
        Sources.run("cp", "-R", Sources.path("k8s").toString(), copy.toString());
        Path settings = copy.resolve("overlays/production/settings.env");
        Files.writeString(settings, Files.readString(settings).replace("#LINK_TRUSTED", "LINK_TRUSTED"));
        Map<String, String> addresses = Map.of(
                "mysql.example.com:3306", servers.secure().get("mysql"),
                "redis.example.com:6380", servers.secure().get("redis"),
                "kafka.example.com:9093", servers.secure().get("kafka"));

        JsonNode link = runOverlay("production", Manifests.of(settings.getParent()), addresses, "go.example.com");

        Instant created = Instant.parse(link.path("createdAt").asString());
        assertThat(Duration.between(
                        created, Instant.parse(link.path("expiresAt").asString())))
                .isCloseTo(Duration.ofDays(730), Duration.ofSeconds(5));
    }

    @Test
    @Order(3)
    void composeDoesTheMainJobAndFillsEveryDashboard() throws IOException {
        Container create = composeContainer("create");
        Container redirect = composeContainer("redirect");
        Map<String, String> addresses = new HashMap<>(Map.of(
                "mysql:3306", servers.plain().get("mysql"),
                "redis:6379", servers.plain().get("redis"),
                "kafka:9092", servers.plain().get("kafka"),
                "create:8081", create.address(8081),
                "create:9081", create.address(9081),
                "redirect:9080", redirect.address(9080),
                "/secrets/", secrets + "/"));
        start(List.of(create, redirect), addresses);
        Monitoring monitoring = new Monitoring(stack, addresses);
        running.add(monitoring.process());
        monitoring.process().start();

        String key = secret("create/link.admin.api-key");
        assertThat(runScript("welcome"))
                .contains(key, secret("create/link.admin.password"), secret("grafana/password"));
        Http api = create.http(compose.at("/create/ports/0/target").asInt()).key(key);
        Http visitor = redirect.http(compose.at("/redirect/ports/0/target").asInt());
        JsonNode link = journey(api, visitor);
        assertThat(link.path("shortUrl").asString()).startsWith("http://localhost:8080/");
        String code = link.path("code").asString();
        Map<String, String> sale = Map.of("id", "order-1", "name", "sale", "code", code);
        api.post("/api/v1/conversions", sale).expect(201);

        List<String> empty = Monitoring.queries();
        assertThat(empty).hasSizeGreaterThan(50);
        SOON.untilAsserted(() -> {
            visitor.get("/" + api.shorten("https://example.com/" + UUID.randomUUID()))
                    .expect(302);
            visitor.get("/" + UUID.randomUUID()).expect(404);
            empty.removeIf(monitoring::hasData);
            assertThat(empty).as("queries without data").isEmpty();
            assertThat(monitoring.ruleHealth()).hasSameSizeAs(AlertsIT.alerts()).containsOnly("ok");
        });
    }

    /** Starts one pod of each Deployment, probes them, and makes the journey through the Ingress's routes. */
    private JsonNode runOverlay(String overlay, Manifests manifests, Map<String, String> outside, String host)
            throws IOException {
        Map<String, String> secret = new HashMap<>();
        Programs.run(List.of(Sources.path("k8s/generate-secrets").toString()))
                .lines()
                .map(line -> line.split("=", 2))
                .forEach(pair -> secret.put(pair[0], pair[1]));
        secret.put("LINK_MYSQL_PASSWORD", secret("create/link.mysql.password"));
        secret.put("LINK_REDIS_PASSWORD", secret("shared/link.redis.password"));
        if (overlay.equals("production")) {
            secret.put("SPRING_KAFKA_PROPERTIES_SASL_JAAS_CONFIG", servers.kafkaLogin());
        }

        Map<JsonNode, Container> pods = new HashMap<>();
        for (String name : List.of("redirect", "api", "analytics", "jobs")) {
            JsonNode spec = Manifests.container(manifests.get("Deployment", name));
            String memory = spec.at("/resources/limits/memory").asString().replace("i", "");
            List<String> mounts = spec.findValuesAsString("mountPath");
            pods.put(spec, container(overlay + "-" + name, spec, manifests.environment(spec, secret), mounts, memory));
        }
        Map<String, String> addresses = new HashMap<>(outside);
        Map<String, String> services = new HashMap<>();
        for (String name : List.of("redirect", "api")) {
            JsonNode service = manifests.get("Service", name);
            JsonNode spec = Manifests.container(manifests.workloadBehind(service));
            services.put(name, pods.get(spec).address(Manifests.port(spec, service.at("/spec/ports/0/targetPort"))));
            addresses.put(name + ":" + service.at("/spec/ports/0/port").asInt(), services.get(name));
        }
        start(List.copyOf(pods.values()), addresses);

        pods.forEach((spec, pod) -> assertThat(spec.findValues("httpGet"))
                .hasSize(3)
                .allSatisfy(probe -> pod.http(Manifests.port(spec, probe.path("port")))
                        .get(probe.path("path").asString())
                        .expect(200)));
        Function<String, Http> ingress =
                path -> new Http("http://" + services.get(manifests.route(host, path))).header("Host", host);
        for (String path : List.of("/internal/v1/resolve", "/actuator/prometheus", "/actuator/health")) {
            assertThat(manifests.route(host, path)).isEqualTo("redirect");
            ingress.apply(path).get(path).expect(404);
        }
        JsonNode link =
                journey(ingress.apply("/api/v1/links").key(secret.get("LINK_ADMIN_API_KEY")), ingress.apply("/apiary"));
        assertThat(URI.create(link.path("shortUrl").asString())).hasHost(host);
        pods.values()
                .forEach(pod -> assertThat(pod.log().lines().filter(line -> !line.startsWith("Picked up ")))
                        .as("the log of %s", pod.name())
                        .isNotEmpty()
                        .allMatch(line -> line.startsWith("{") && line.endsWith("}")));
        return link;
    }

    private static JsonNode journey(Http api, Http visitor) {
        String url = "https://example.com/" + UUID.randomUUID();
        String code = api.shorten(url);
        assertThat(visitor.header("User-Agent", "curl/8.5.0")
                        .get("/" + code)
                        .expect(302)
                        .location())
                .isEqualTo(url);
        SOON.until(() -> api.link(code).path("clicks").asInt() == 1);
        return api.link(code);
    }

    private static Container composeContainer(String name) {
        JsonNode service = compose.path(name);
        Map<String, String> environment = environment(service);
        List<String> mounts = service.path("volumes").findValuesAsString("target");
        assertThat(environment.get("SPRING_CONFIG_IMPORT").split(",", -1))
                .allMatch(source -> mounts.contains(source.replaceAll("^configtree:|/$", "")));
        return container(
                "compose-" + name,
                service,
                environment,
                mounts,
                service.path("mem_limit").asString());
    }

    private static Container container(
            String name, JsonNode spec, Map<String, String> environment, List<String> mounts, String memory) {
        assertThat(spec.propertyNames()).doesNotContain("args");
        Image image = IMAGES.get(spec.path("image").asString().replaceAll(".*/|:.*", ""));
        String machine = "-XX:MaxRAM=" + memory + " -XX:TieredStopAtLevel=1 " + servers.trust();
        return new Container(name, stack, image, environment, mounts, machine);
    }

    private void start(List<Container> containers, Map<String, String> addresses) {
        running.addAll(containers);
        containers.forEach(container -> container.swap(addresses));
        containers.forEach(Container::launch);
        containers.forEach(Container::awaitReady);
    }

    /** Runs the command of one of Compose's one-off services. */
    private static String runScript(String service) {
        List<String> command = new ArrayList<>(List.of("env", "-i", "PATH=" + System.getenv("PATH")));
        environment(compose.path(service)).forEach((name, value) -> command.add(name + "=" + value));
        Sources.strings(compose.path(service).path("command"))
                .forEach(word -> command.add(
                        word.equals("/secrets")
                                ? secrets.toString()
                                : word.replace(
                                        "/scripts",
                                        Sources.path("deploy/compose").toString())));
        return Programs.run(command);
    }

    private static Map<String, String> environment(JsonNode service) {
        Map<String, String> environment = new HashMap<>();
        service.path("environment").forEachEntry((name, value) -> environment.put(name, value.asString()));
        return environment;
    }

    private static String secret(String file) throws IOException {
        return Files.readString(secrets.resolve(file));
    }
}
