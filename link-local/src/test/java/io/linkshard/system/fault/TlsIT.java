package io.linkshard.system.fault;

import static org.awaitility.Awaitility.await;

import io.linkshard.local.process.Ports;
import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.TestStack;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each server takes the services only over TLS, with a certificate that they verify, and with a password. */
@Tag("deploy")
class TlsIT {
    private static final String SECRET = "tls-test-secret";

    @Test
    void theMainJourneyPassesOverTls() throws Exception {
        try (TestStack stack = TestStack.plan("tls")
                // On a busy machine the first handshakes can take longer than the defaults allow.
                .set("LINK_REDIS_TIMEOUT", "10s")
                .set("LINK_CREATE_TIMEOUT", "30s")
                .ownServers()
                .build()) {
            Path folder = Files.createDirectories(stack.directory().root().resolve("certificates"));
            Path store = folder.resolve("server.p12");
            Path certificate = folder.resolve("server.crt");
            Path key = folder.resolve("server.key");
            makeCertificate(store, certificate, key);
            int redisPort = Ports.free();
            int kafkaPort = Ports.free();
            int controllerPort = Ports.free();

            stack.mysqlServer()
                    .options("--ssl-cert=" + certificate, "--ssl-key=" + key)
                    .start();
            stack.sql().update("CREATE USER 'tls'@'127.0.0.1' IDENTIFIED BY '" + SECRET + "' REQUIRE SSL");
            stack.sql().update("GRANT ALL ON linkshard.* TO 'tls'@'127.0.0.1'");
            stack.redisServer()
                    .settings(
                            "tls-port " + redisPort,
                            "tls-cert-file \"" + certificate + "\"",
                            "tls-key-file \"" + key + "\"",
                            "tls-auth-clients no",
                            "user links on >" + SECRET + " ~* +@all");
            stack.kafkaServer()
                    .settings(
                            "listeners=PLAINTEXT://%s,CONTROLLER://127.0.0.1:%d,SASL_SSL://127.0.0.1:%d"
                                    .formatted(stack.kafkaServer().bootstrapServers(), controllerPort, kafkaPort),
                            "controller.quorum.voters=1@127.0.0.1:" + controllerPort,
                            "ssl.keystore.location=" + store,
                            "ssl.keystore.password=" + SECRET,
                            "listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL",
                            "sasl.enabled.mechanisms=PLAIN",
                            "listener.name.sasl_ssl.plain.sasl.jaas.config=" + login("user_links=\"" + SECRET + "\""));
            Map<String, String> settings = new HashMap<>(Map.of(
                    "LINK_MYSQL_URL",
                    "jdbc:mysql://127.0.0.1:%d/linkshard?sslMode=VERIFY_IDENTITY&trustCertificateKeyStoreUrl=%s&trustCertificateKeyStorePassword=%s"
                            .formatted(
                                    stack.mysqlServer().port(),
                                    Http.encode(store.toUri().toString()),
                                    SECRET),
                    "LINK_MYSQL_USERNAME",
                    "tls",
                    "LINK_MYSQL_PASSWORD",
                    SECRET,
                    "LINK_REDIS_URL",
                    "rediss://127.0.0.1:" + redisPort,
                    "LINK_REDIS_USERNAME",
                    "links",
                    "LINK_REDIS_PASSWORD",
                    SECRET,
                    "LINK_REDIS_CA_CERTIFICATE",
                    certificate.toString()));
            settings.putAll(Map.of(
                    "LINK_KAFKA_BOOTSTRAP_SERVERS",
                    "127.0.0.1:" + kafkaPort,
                    "SPRING_KAFKA_SECURITY_PROTOCOL",
                    "SASL_SSL",
                    "SPRING_KAFKA_PROPERTIES_SASL_MECHANISM",
                    "PLAIN",
                    "SPRING_KAFKA_PROPERTIES_SASL_JAAS_CONFIG",
                    login("username=\"links\" password=\"" + SECRET + "\""),
                    "SPRING_KAFKA_SSL_TRUST_STORE_TYPE",
                    "PEM",
                    "SPRING_KAFKA_SSL_TRUST_STORE_LOCATION",
                    "file:" + certificate));
            stack.create().set(settings);
            stack.redirect().set(settings);
            stack.start();

            String code = stack.api().shorten("https://example.com/tls");
            stack.visitor().get("/" + code).expect(302);

            await().atMost(Faults.TIMEOUT)
                    .until(() -> stack.api().link(code).path("clicks").asLong() == 1);
            Faults.awaitFiltersTrusted(stack);
            await().atMost(Faults.TIMEOUT)
                    .until(() -> Metrics.of(stack.redirect()).value("link_redis_connected") == 1);
        }
    }

    private static String login(String options) {
        return "org.apache.kafka.common.security.plain.PlainLoginModule required " + options + ";";
    }

    private static void makeCertificate(Path store, Path certificate, Path key) throws Exception {
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        Faults.run(
                new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-alias",
                        "server",
                        "-keyalg",
                        "RSA",
                        "-dname",
                        "CN=localhost",
                        "-ext",
                        "SAN=ip:127.0.0.1,dns:localhost",
                        "-keystore",
                        store.toString(),
                        "-storepass",
                        SECRET),
                0);
        KeyStore keys = KeyStore.getInstance(store.toFile(), SECRET.toCharArray());
        Files.writeString(
                certificate, pem("CERTIFICATE", keys.getCertificate("server").getEncoded()));
        Files.writeString(
                key,
                pem("PRIVATE KEY", keys.getKey("server", SECRET.toCharArray()).getEncoded()));
    }

    private static String pem(String kind, byte[] der) {
        String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
        return "-----BEGIN " + kind + "-----\n" + body + "\n-----END " + kind + "-----\n";
    }
}
