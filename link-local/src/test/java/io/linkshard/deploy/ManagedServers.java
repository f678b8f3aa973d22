package io.linkshard.deploy;

import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.process.Ports;
import io.linkshard.local.process.Programs;
import io.linkshard.local.process.StackDirectory;
import io.linkshard.local.process.Tuning;
import io.linkshard.local.server.KafkaServer;
import io.linkshard.local.server.MySqlServer;
import io.linkshard.local.server.RedisServer;
import io.linkshard.system.KafkaClients;
import io.linkshard.system.TestSql;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;

/** MySQL, Redis and Kafka that answer both in the clear, as in Compose, and as managed ones do, with TLS and SCRAM. */
final class ManagedServers {
    private static final String SCRAM = "org.apache.kafka.common.security.scram.ScramLoginModule required";

    private final String password = UUID.randomUUID().toString();
    private final int redisTlsPort = Ports.free();
    private final int kafkaTlsPort = Ports.free();
    private final Path tls;
    private final MySqlServer mysql;
    private final RedisServer redis;
    private final KafkaServer kafka;

    ManagedServers(StackDirectory stack, String mysqlPassword, String redisPassword)
            throws IOException, GeneralSecurityException {
        tls = Files.createDirectories(stack.root().resolve("tls"));
        makeCertificate();
        mysql = new MySqlServer("mysql", stack, Ports.free(), mysqlPassword, Tuning.QUICK)
                .options("--ssl-cert=" + tls.resolve("cert.pem"), "--ssl-key=" + tls.resolve("key.pem"));
        redis = new RedisServer("redis", stack, Ports.free(), redisPassword)
                .settings(
                        "tls-port " + redisTlsPort,
                        "tls-cert-file ../tls/cert.pem",
                        "tls-key-file ../tls/key.pem",
                        "tls-auth-clients no");
        kafka = new KafkaServer("kafka", stack, Ports.free(), Tuning.QUICK)
                .alsoListen("SASL_SSL", kafkaTlsPort)
                .settings(
                        "ssl.keystore.location=../tls/keys.p12",
                        "ssl.keystore.password=" + password,
                        "sasl.enabled.mechanisms=SCRAM-SHA-512",
                        "listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config=" + SCRAM + ";");
    }

    List<ManagedProcess> processes() {
        return List.of(mysql, redis, kafka);
    }

    void start() throws InterruptedException, ExecutionException {
        ManagedProcess.inParallel(processes(), ManagedProcess::start);
        // As in the MySQL image: an account with rights on its own database and no more.
        TestSql sql = new TestSql(mysql.address());
        sql.update("CREATE USER linkshard@'%' IDENTIFIED BY ?", mysql.address().password());
        sql.update("GRANT ALL ON linkshard.* TO linkshard@'%'");
        sql.update("DROP USER linkshard@'127.0.0.1'");
        try (Admin admin = new KafkaClients(kafka.bootstrapServers()).admin()) {
            var scram = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096);
            admin.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion("linkshard", scram, password)))
                    .all()
                    .get();
        }
    }

    /** Their addresses by name, without TLS. */
    Map<String, String> plain() {
        return Map.of("mysql", at(mysql.port()), "redis", at(redis.port()), "kafka", at(kafka.port()));
    }

    Map<String, String> secure() {
        return Map.of("mysql", at(mysql.port()), "redis", at(redisTlsPort), "kafka", at(kafkaTlsPort));
    }

    String kafkaLogin() {
        return SCRAM + " username=\"linkshard\" password=\"" + password + "\";";
    }

    /** JVM options that trust the certificate, as a JVM trusts a provider's. The path is relative to a container. */
    String trust() {
        return "-Djavax.net.ssl.trustStore=../tls/trust.p12 -Djavax.net.ssl.trustStorePassword=" + password;
    }

    private void makeCertificate() throws IOException, GeneralSecurityException {
        Path file = tls.resolve("keys.p12");
        Programs.run(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genkeypair",
                "-alias",
                "server",
                "-keyalg",
                "RSA",
                "-dname",
                "CN=127.0.0.1",
                "-ext",
                "san=ip:127.0.0.1",
                "-keystore",
                file.toString(),
                "-storepass",
                password));
        KeyStore keys = KeyStore.getInstance(file.toFile(), password.toCharArray());
        writePem(
                "key.pem",
                "PRIVATE KEY",
                keys.getKey("server", password.toCharArray()).getEncoded());
        writePem("cert.pem", "CERTIFICATE", keys.getCertificate("server").getEncoded());
        KeyStore trust = KeyStore.getInstance("PKCS12");
        trust.load(null, null);
        trust.setCertificateEntry("server", keys.getCertificate("server"));
        try (OutputStream out = Files.newOutputStream(tls.resolve("trust.p12"))) {
            trust.store(out, password.toCharArray());
        }
    }

    private void writePem(String name, String label, byte[] content) throws IOException {
        String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content);
        Files.writeString(tls.resolve(name), "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n".formatted(label, body));
    }

    private static String at(int port) {
        return Ports.LOOPBACK + ":" + port;
    }
}
