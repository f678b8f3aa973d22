package io.linkshard.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.process.Programs;
import io.linkshard.system.Metrics;
import io.linkshard.system.TestStack;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The configurations of deploy/proxy, each in front of the real services and over TLS. */
@Tag("deploy")
class ProxiesIT {
    private static final String SITE = "https://" + ProxyServer.HOST;
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    private static TestStack stack;
    private static List<ProxyServer> proxies;
    private static String key;

    @BeforeAll
    static void start() {
        stack = TestStack.plan("proxies")
                .set("LINK_BASE_URL", SITE)
                .set("MANAGEMENT_METRICS_OBSERVATIONS_INCLUDEACTIVELONGTASKTIMER", "true")
                .start();
        key = "Authorization: Bearer " + stack.adminKey();
        proxies = List.of("nginx", "caddy", "traefik").stream()
                .map(program -> stack.add(new ProxyServer(program, stack)))
                .toList();
        ManagedProcess.inParallel(proxies, ManagedProcess::start);
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    static List<ProxyServer> proxies() {
        return proxies;
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("proxies")
    void linksRedirectWhateverTheirCodeAndHoweverLongTheirDestination(ProxyServer proxy) {
        String url = "https://example.com/" + "x".repeat(8100);
        for (String start : List.of("apiary", "create1", "consoles", "partners/acme")) {
            String code = stack.api().shorten(url, "code", start + proxy.name());

            assertThat(curl(proxy, SITE + "/" + code)).contains(" 302", url).containsIgnoringCase("date: ");
            assertThat(curl(proxy, "-H", key, SITE + "/api/v1/links/" + code.replace("/", "%2F")))
                    .contains(url);
        }
        assertThat(curl(proxy, "http://" + ProxyServer.HOST + "/abc"))
                .containsPattern("(?i)location: " + SITE + "(:\\d+)?/abc");
        assertThat(curl(proxy, SITE + "/internal/v1/resolve")).contains(" 404");
        assertThat(curl(proxy, SITE + "/actuator/prometheus")).contains(" 404");
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("proxies")
    void aVisitorCannotChooseTheirAddress(ProxyServer proxy) {
        String code = stack.api().shorten("https://example.com/" + proxy.name());

        curl(proxy, "-H", "X-Forwarded-For: 203.0.113.7", SITE + "/" + code);

        await().atMost(TIMEOUT)
                .untilAsserted(() -> assertThat(stack.api()
                                .get("/api/v1/links/" + code + "/clicks")
                                .json()
                                .at("/items/0/network")
                                .asString())
                        .startsWith("127.0.0.0"));
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("proxies")
    void theConsoleStaysOnHttps(ProxyServer proxy) {
        assertThat(curl(proxy, "--location", SITE + "/console"))
                .containsPattern("(?i)location: /console/sign-in")
                .containsPattern("(?i)set-cookie: linkshard-csrf=.*; Secure")
                .contains(" 200");
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("proxies")
    void aLargeUploadReachesTheServiceBeforeItEnds(ProxyServer proxy) throws IOException {
        byte[] rows =
                ("https://example.com/" + "x".repeat(1000) + "\n").repeat(2000).getBytes(UTF_8);
        Process upload = new ProcessBuilder(proxy.curl(
                        "-H",
                        key,
                        "-H",
                        "Content-Type: text/csv",
                        "-X",
                        "POST",
                        "-T",
                        "-",
                        SITE + "/api/v1/imports/preview"))
                .redirectErrorStream(true)
                .start();

        try (OutputStream body = upload.getOutputStream()) {
            body.write(rows);
            body.flush();
            await().atMost(TIMEOUT).during(Duration.ofSeconds(1)).until(() -> postsInProgress() > 0);
            body.write(rows);
        }

        assertThat(new String(upload.getInputStream().readAllBytes(), UTF_8)).contains(" 200", "\"rows\":4000");
    }

    @Test
    void caddyGetsCertificatesForShortDomainsAndNoOtherHost() {
        ProxyServer caddy = proxies.get(1);
        stack.api()
                .post("/api/v1/admin/domains", Map.of("host", "win.example.org"))
                .expect(201);

        await().atMost(TIMEOUT)
                .ignoreExceptions()
                .until(() -> curl(caddy, "https://win.example.org/robots.txt").contains(" 200"));
        assertThatThrownBy(() -> curl(caddy, "https://stranger.example.org/robots.txt"))
                .hasMessageContaining("curl: (35)");
    }

    private static double postsInProgress() {
        return Metrics.of(stack.create()).value("http_server_requests_active_seconds_count", "method", "POST");
    }

    private static String curl(ProxyServer proxy, String... arguments) {
        return Programs.run(proxy.curl(arguments));
    }
}
