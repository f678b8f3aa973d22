package io.linkshard.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.process.Ports;
import io.linkshard.local.process.StackDirectory;
import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The deployment files before their own judges: a real kube-apiserver, Helm, Compose and actionlint. */
@Tag("deploy")
class ManifestsIT {
    private static final List<ManagedProcess> CONTROL_PLANE = new ArrayList<>();
    private static Path scratch;

    @BeforeAll
    static void startControlPlane() throws IOException {
        StackDirectory stack = TestStack.emptyDirectory("kubernetes");
        scratch = Files.createDirectories(stack.root());
        int etcdPort = Ports.free();
        int port = Ports.free();
        String etcd = "http://127.0.0.1:" + etcdPort;
        String token = UUID.randomUUID().toString();
        Files.writeString(scratch.resolve("tokens.csv"), token + ",operator,1,system:masters\n");
        Sources.run("openssl", "genrsa", "-out", scratch.resolve("accounts.key").toString(), "2048");
        Files.writeString(scratch.resolve("kubeconfig"), """
                apiVersion: v1
                kind: Config
                current-context: test
                contexts: [{name: test, context: {cluster: test, user: test}}]
                users: [{name: test, user: {token: "%s"}}]
                clusters:
                  - name: test
                    cluster: {server: "https://127.0.0.1:%d", certificate-authority: kube-apiserver/apiserver.crt}
                """.formatted(token, port));
        CONTROL_PLANE.add(new Daemon(
                "etcd",
                stack,
                etcdPort,
                () -> Ports.accepts(etcdPort),
                "--listen-client-urls=" + etcd,
                "--advertise-client-urls=" + etcd,
                "--listen-peer-urls=http://127.0.0.1:" + Ports.free(),
                "--unsafe-no-fsync"));
        CONTROL_PLANE.add(new Daemon(
                "kube-apiserver",
                stack,
                port,
                () -> Ports.accepts(port) && kubectl("get", "--raw=/readyz").contains("ok"),
                "--etcd-servers=" + etcd,
                "--bind-address=127.0.0.1",
                "--advertise-address=127.0.0.1",
                "--secure-port=" + port,
                "--cert-dir=.",
                "--endpoint-reconciler-type=none",
                "--service-cluster-ip-range=10.96.0.0/24",
                "--authorization-mode=RBAC",
                "--token-auth-file=../tokens.csv",
                "--service-account-issuer=https://127.0.0.1",
                "--service-account-key-file=../accounts.key",
                "--service-account-signing-key-file=../accounts.key"));
        CONTROL_PLANE.forEach(ManagedProcess::start);
    }

    @AfterAll
    static void stopControlPlane() {
        CONTROL_PLANE.forEach(ManagedProcess::kill);
        CONTROL_PLANE.forEach(process -> StackDirectory.delete(process.directory()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"dev", "production"})
    void theApiServerAcceptsTheOverlayWithNoWarning(String overlay) {
        Path folder = Sources.path("k8s/overlays/" + overlay);
        assertThat(apply("--kustomize=" + folder)).contains("deployment.apps/redirect", "ingress.networking.k8s.io/");

        // Silence means something only if the same namespace objects to a careless pod.
        String namespace = Manifests.name(Manifests.of(folder).all("Namespace").get(0));
        assertThatThrownBy(() -> kubectl(
                        "create",
                        "deployment",
                        "careless",
                        "--image=none",
                        "--dry-run=server",
                        "--warnings-as-errors",
                        "--namespace=" + namespace))
                .hasMessageContaining("would violate PodSecurity \"restricted");
    }

    @Test
    void thePersistentSpoolMakesAStatefulSetThatTheApiServerAccepts() throws IOException {
        Path folder = productionWith("persistent-spool");
        assertThat(apply("--kustomize=" + folder)).contains("statefulset.apps/redirect");

        Manifests manifests = Manifests.of(folder);
        JsonNode nodes = manifests.workloadBehind(manifests.get("Service", "redirect"));
        assertThat(Manifests.name(nodes.at("/spec/volumeClaimTemplates/0"))).isEqualTo("spool");
        assertThat(nodes.at("/spec/template/spec/volumes").findValuesAsString("name"))
                .doesNotContain("spool");
        assertThat(manifests.get("HorizontalPodAutoscaler", "redirect").at("/spec/scaleTargetRef/kind"))
                .isEqualTo(nodes.path("kind"));
    }

    @Test
    void theOperatorComponentScrapesEveryPodAndHoldsTheSameRules() throws IOException {
        Manifests manifests = Manifests.of(productionWith("prometheus-operator"));
        JsonNode monitor = manifests.get("PodMonitor", "linkshard").path("spec");
        for (JsonNode deployment : manifests.all("Deployment")) {
            assertThat(deployment.at("/spec/template/metadata/labels").properties())
                    .containsAll(monitor.at("/selector/matchLabels").properties());
            assertThat(Manifests.port(Manifests.container(deployment), monitor.at("/podMetricsEndpoints/0/port")))
                    .isIn(9080, 9081);
        }
        assertThat(manifests.get("PrometheusRule", "linkshard").path("spec"))
                .isEqualTo(Sources.yaml(Sources.text("deploy/prometheus/alerts.yml"))
                        .get(0));
        assertThat(manifests
                        .get("ConfigMap", "linkshard-dashboards")
                        .path("data")
                        .size())
                .isEqualTo(2);
    }

    @Test
    void noProductionPodStartsWithoutTrustedProxies() {
        Manifests manifests = Manifests.of(Sources.path("k8s/overlays/production"));
        assertThat(manifests.all("Deployment"))
                .hasSize(4)
                .allSatisfy(deployment -> assertThatThrownBy(() -> manifests.environment(
                                Manifests.container(deployment), Map.of("LINK_INTERNAL_SECRET", "x")))
                        .hasMessageContaining("LINK_TRUSTED_PROXIES"));
    }

    @Test
    void composePinsItsImagesAndPublishesOnlyWhatPeopleOpen() throws IOException {
        JsonNode services = Sources.compose(scratch).path("services");
        assertThat(services.findValuesAsString("image")).allMatch(image -> image.matches(".+:v?\\d+\\.\\d+\\.\\d+"));
        assertThat(services.findValuesAsString("published")).containsExactlyInAnyOrder("8080", "8081", "3000");
        assertThat(services.findValuesAsString("host_ip")).hasSize(3).containsOnly("127.0.0.1");
        assertThat(services.at("/clickhouse/profiles/0").asString()).isEqualTo("clickhouse");
        assertThat(services.findParents("source"))
                .filteredOn(mount -> mount.path("type").asString().equals("bind"))
                .isNotEmpty()
                .allSatisfy(mount ->
                        assertThat(Path.of(mount.path("source").asString())).exists());
    }

    @Test
    void theWorkflowPassesActionlint() {
        assertThat(Sources.run(
                        "actionlint", Sources.path(".github/workflows/test.yml").toString()))
                .isEmpty();
    }

    @Test
    void theChartLintsAndRefusesValuesThatAreMissingOrMisspelt() {
        Sources.run("helm", "lint", "--strict", Chart.FOLDER, "--values=" + Chart.EXAMPLE);

        assertThatThrownBy(() -> Sources.run("helm", "template", Chart.FOLDER))
                .hasMessageContainingAll("baseUrl", "trustedProxies");
        assertThatThrownBy(() -> Chart.render("redirect.minReplica=2")).hasMessageContaining("minReplica");
        assertThatThrownBy(() -> Chart.render("maintenance.command=restore")).hasMessageContaining("stopped first");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "ingress.enabled=true; deployment.apps/redirect",
                "redirect.persistentSpool=true; statefulset.apps/redirect",
                "clickhouse.url=https://ch.example.com:8443,clickhouse.caSecret=ca; networking.k8s.io/clickhouse",
                "maintenance.enabled=true,maintenance.command=restore; job.batch/restore",
                "maintenance.enabled=true,maintenance.command=settle-shards; job.batch/settle-shards"
            })
    void theApiServerAcceptsTheChartWithNoWarning(String values, String expected) throws IOException {
        String namespace = "chart-" + UUID.randomUUID();
        kubectl("create", "namespace", namespace);
        kubectl("label", "namespace", namespace, "pod-security.kubernetes.io/warn=restricted");
        Path file = Files.writeString(scratch.resolve(namespace + ".yaml"), Chart.render(values));

        assertThat(apply("--filename=" + file, "--namespace=" + namespace)).contains(expected);
    }

    @Test
    void theChartGivesTheCreateServiceClickHouseWithItsCertificateAuthorityAndItsPort() {
        String values = "clickhouse.url=https://ch.example.com:8443,clickhouse.caSecret=ca";
        Manifests chart = new Manifests(Sources.yaml(Chart.render(values)));

        for (String role : List.of("api", "analytics", "jobs")) {
            JsonNode container = Manifests.container(chart.get("Deployment", role));
            String folder = container.at("/volumeMounts/1/mountPath").asString();
            assertThat(chart.environment(container, Map.of("LINK_CLICKHOUSE_PASSWORD", "x")))
                    .containsEntry("LINK_CLICKHOUSE_URL", "https://ch.example.com:8443")
                    .containsEntry("LINK_CLICKHOUSE_PASSWORD", "x")
                    .containsEntry("LINK_CLICKHOUSE_CA_CERTIFICATE", folder + "/ca.crt");
        }
        JsonNode policy = chart.get("NetworkPolicy", "clickhouse");
        assertThat(policy.at("/spec/egress/0/ports/0/port").asInt()).isEqualTo(8443);
        assertThatThrownBy(() -> Chart.render("clickhouse.url=https://no-port")).hasMessageContaining("url");
    }

    @Test
    void theChartAndTheProductionOverlayAgree() {
        Map<String, JsonNode> overlay = Chart.comparable(Manifests.of(Sources.path("k8s/overlays/production")));
        Map<String, JsonNode> chart =
                Chart.comparable(new Manifests(Sources.yaml(Chart.render("ingress.enabled=true"))));

        assertThat(chart.keySet()).isEqualTo(overlay.keySet());
        chart.forEach((name, object) -> assertThat(object).as(name).isEqualTo(overlay.get(name)));
    }

    @Test
    void codesThatBeginLikeTheApisPathsReachTheRedirectNodes() {
        Manifests manifests = Manifests.of(Sources.path("k8s/overlays/production"));

        assertThat(List.of("/apiary", "/create1", "/consoles", "/.well-known/health"))
                .allMatch(path -> manifests.route("go.example.com", path).equals("redirect"));
        assertThat(List.of("/api/v1/links", "/create", "/console", "/console/links"))
                .allMatch(path -> manifests.route("go.example.com", path).equals("api"));
    }

    private static Path productionWith(String component) throws IOException {
        Path folder = Files.createDirectories(scratch.resolve(component));
        Files.writeString(
                folder.resolve("kustomization.yaml"),
                Http.JSON.writeValueAsString(Map.of(
                        "namespace", "with-" + component,
                        "resources",
                                List.of(folder.relativize(Sources.path("k8s/overlays/production"))
                                        .toString()),
                        "components",
                                List.of(folder.relativize(Sources.path("k8s/components/" + component))
                                        .toString()))));
        return folder;
    }

    private static String apply(String... source) {
        var strictly = Stream.of("apply", "--server-side", "--validate=strict", "--warnings-as-errors");
        return kubectl(Stream.concat(strictly, Stream.of(source)).toArray(String[]::new));
    }

    private static String kubectl(String... arguments) {
        var own = Stream.of("--kubeconfig=" + scratch.resolve("kubeconfig"), "--cache-dir=" + scratch.resolve("cache"));
        return Sources.run("kubectl", Stream.concat(own, Stream.of(arguments)).toArray(String[]::new));
    }
}
