package io.linkshard.system.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.process.Ports;
import io.linkshard.local.process.Programs;
import io.linkshard.local.process.StackDirectory;
import io.linkshard.system.Http;
import io.linkshard.system.Response;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A real Keycloak on loopback, with its data in memory and one realm. Every user's password is {@link #PASSWORD}. */
final class Keycloak extends ManagedProcess {
    static final String CLIENT_ID = "linkshard";
    static final String CLIENT_SECRET = "a secret of the test";
    static final String PASSWORD = "kept by the provider";

    /** The one that {@code bin/lib/tools.sh} fetches. */
    private static final String VERSION = "26.7.3";

    private static final Path CACHE = Programs.cache().resolve("keycloak");
    private static final String USERS = "/admin/realms/company/users";

    Keycloak(StackDirectory stack) {
        super("keycloak", stack, Ports.free());
    }

    /** On {@code localhost}, which to a browser is another site than the console's 127.0.0.1. */
    String issuer() {
        return "http://localhost:" + port() + "/realms/company";
    }

    void createRealm(String callback, String... groups) {
        Map<String, Object> groupsClaim = Map.of(
                "name",
                "groups",
                "protocol",
                "openid-connect",
                "protocolMapper",
                "oidc-group-membership-mapper",
                "config",
                Map.of("claim.name", "groups", "full.path", "false", "id.token.claim", "true"));
        Map<String, Object> client = Map.of(
                "clientId",
                CLIENT_ID,
                "secret",
                CLIENT_SECRET,
                "redirectUris",
                List.of(callback),
                "attributes",
                Map.of("pkce.code.challenge.method", "S256"),
                "protocolMappers",
                List.of(groupsClaim));
        admin().post(
                        "/admin/realms",
                        Map.of(
                                "realm",
                                "company",
                                "enabled",
                                true,
                                "clients",
                                List.of(client),
                                "groups",
                                Stream.of(groups)
                                        .map(name -> Map.of("name", name))
                                        .toList()))
                .expect(201);
    }

    void addUser(String username, String email, String... groups) {
        admin().post(
                        USERS,
                        Map.of(
                                "username",
                                username,
                                "email",
                                email,
                                "emailVerified",
                                true,
                                "enabled",
                                true,
                                "firstName",
                                username,
                                "lastName",
                                "Test",
                                "groups",
                                List.of(groups),
                                "credentials",
                                List.of(Map.of("type", "password", "value", PASSWORD))))
                .expect(201);
    }

    void leaveGroups(String username) {
        Http admin = admin();
        String groups = USERS + "/"
                + admin.get(USERS + "?exact=true&username=" + username)
                        .json()
                        .at("/0/id")
                        .asString() + "/groups";
        admin.get(groups)
                .json()
                .forEach(group ->
                        admin.delete(groups + "/" + group.path("id").asString()).expect(204));
    }

    @Override
    protected List<String> prepare() throws IOException {
        Path home = CACHE.resolve("keycloak-" + VERSION);
        String script = home.resolve("bin/kc.sh").toString();
        if (!Files.exists(home.resolve("built"))) {
            Path zip = CACHE.resolve("keycloak-quarkus-dist-" + VERSION + ".zip");
            assertThat(zip).as("Keycloak, which bin/test fetches").exists();
            StackDirectory.delete(home);
            String jar = Path.of(System.getProperty("java.home"), "bin", "jar").toString();
            runFirst(List.of("sh", "-c", "cd \"$0\" && exec \"$1\" xf \"$2\"", CACHE.toString(), jar, zip.toString()));
            runFirst(List.of("sh", script, "build", "--db=dev-mem"));
            Files.createFile(home.resolve("built"));
        }
        return List.of(
                "sh",
                script,
                "start",
                "--optimized",
                "--cache=local",
                "--http-enabled=true",
                "--http-host=" + Ports.LOOPBACK,
                "--http-port=" + port(),
                "--hostname=http://localhost:" + port());
    }

    @Override
    protected Map<String, String> environment() {
        return Map.of(
                "JAVA_HOME",
                System.getProperty("java.home"),
                "JAVA_OPTS",
                "-Xms256m -Xmx1g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Djava.net.preferIPv4Stack=true",
                "KC_BOOTSTRAP_ADMIN_USERNAME",
                "admin",
                "KC_BOOTSTRAP_ADMIN_PASSWORD",
                PASSWORD);
    }

    @Override
    public boolean isReady() {
        try {
            return adminToken().status() == 200;
        } catch (UncheckedIOException e) {
            return false;
        }
    }

    /** With a new token, since one lasts only a minute. */
    private Http admin() {
        return http().key(adminToken().expect(200).json().path("access_token").asString());
    }

    private Response adminToken() {
        return http().postForm(
                        "/realms/master/protocol/openid-connect/token",
                        Map.of(
                                "grant_type",
                                "password",
                                "client_id",
                                "admin-cli",
                                "username",
                                "admin",
                                "password",
                                PASSWORD));
    }

    private Http http() {
        return new Http("http://" + Ports.LOOPBACK + ":" + port()).timeout(Duration.ofMinutes(3));
    }
}
