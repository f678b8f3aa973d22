package io.linkshard.system.account;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import io.linkshard.system.webhook.Receiver;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** Makes a good request for any route: the description's own example, aimed at things made for it in one workspace. */
final class SampleRequests {
    private static final String ADMIN = "/api/v1/admin";
    private static final String FILE = "url,title\nhttps://example.com/spring,Spring\n";

    /** Of every sample webhook, for as long as the JVM runs, since those of other callers are never deleted. */
    static final Receiver RECEIVER = new Receiver();

    private static final String ONE_PIXEL =
            "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==";

    final ApiAccount owner;
    private final TestStack stack;
    private final Http api;
    private final Http admin;
    private String domain;
    private String webhook;

    SampleRequests(TestStack stack) {
        this.stack = stack;
        owner = ApiAccount.create(stack);
        api = owner.api();
        admin = stack.api();
    }

    UnsentRequest of(Route route) {
        String path = Pattern.compile("/api/v1(.*?)/\\{\\w+}|(/\\w+)/\\{\\w+}")
                .matcher(route.path())
                .replaceAll(variable -> variable.group().replaceFirst("\\{.*", "")
                        + subject(requireNonNullElse(variable.group(1), variable.group(2))));
        if (route.bodyType() == null) {
            return new UnsentRequest(route, path, null);
        }
        if (route.bodyType().equals("image/png")) {
            return new UnsentRequest(route, path, Base64.getDecoder().decode(ONE_PIXEL));
        }
        if (!route.body().has("example")) {
            return new UnsentRequest(route, path, FILE);
        }
        ObjectNode body = (ObjectNode) route.body().path("example").deepCopy();
        switch (route.name()) {
            case "POST /register", "POST /admin/users" -> body.put("username", ApiAccount.unique("u"));
            case "POST /sign-in" -> body.put("username", owner.username());
            case "POST /members", "POST /admin/bans/users", "POST /admin/workspaces/{workspaceId}/members" ->
                body.put("username", user());
            case "POST /me/password" -> body.put("newPassword", ApiAccount.PASSWORD);
            case "POST /links", "POST /create" -> body.put("url", "https://example.com/" + UUID.randomUUID());
            case "PUT /links" -> {
                return new UnsentRequest(
                        route,
                        path + "?externalId=" + UUID.randomUUID(),
                        body.put("url", "https://example.com/" + UUID.randomUUID()));
            }
            case "POST /groups", "PATCH /tags/{name}" -> body.put("name", ApiAccount.unique("g"));
            case "POST /webhooks", "PATCH /webhooks/{id}" -> body.put("url", RECEIVER.url());
            case "POST /conversions" -> body.put("id", ApiAccount.unique("o")).put("code", link());
            case "POST /admin/workspaces" -> body.put("owner", owner.username());
            case "POST /admin/domains", "POST /admin/blocked-hosts" -> body.put("host", host());
            case "POST /admin/bans/links" -> body.put("link", link());
            default -> {}
        }
        return new UnsentRequest(route, path, body);
    }

    /** Waits for what the workspace has running, and undoes what would get in other requests' way. */
    void settle(Route route) {
        if (route.path().contains("/webhooks")) {
            api.get("/api/v1/webhooks")
                    .json()
                    .path("items")
                    .forEach(each -> api.delete("/api/v1/webhooks/" + each.path("id")));
        }
        if (route.path().contains("/allowed-hosts")) {
            ApiAnswers.listed(admin, ADMIN + "/allowed-hosts", "host")
                    .forEach(host -> admin.delete(ADMIN + "/allowed-hosts/" + Http.encode(host))
                            .expect(204));
        }
        if (route.name().equals("PATCH /admin/workspaces/{workspaceId}")) {
            admin.patch(ADMIN + "/workspaces/" + owner.workspaceId(), Http.fields("linkQuota", null))
                    .expect(200);
        }
        for (String list : List.of("/api/v1/imports", "/api/v1/bulk-edits")) {
            if (route.path().replace("/tags", "/bulk-edits").startsWith(list)) {
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> !api.get(list)
                                .expect(200)
                                .json()
                                .findValuesAsString("state")
                                .contains("running"));
            }
        }
    }

    /** What the path variable after this part of a path names. */
    String subject(String collection) {
        return switch (collection) {
            case "/links", "/admin/links" -> link();
            case "/groups" -> made(api, "/api/v1/groups", Map.of("name", ApiAccount.unique("g")), "id");
            case "/webhooks" -> webhook();
            case "/deliveries" -> made(api, "/api/v1/webhooks/" + webhook + "/test", null, "id");
            case "/tags" -> tag();
            case "/reclassifications" ->
                made(
                        api,
                        "/api/v1/reclassifications",
                        Map.of("network", "203.0.113.0/24", "from", "2030-01-31", "to", "2030-01-31", "kind", "bot"),
                        "id");
            case "/shares" -> made(api, "/api/v1/shares", Map.of("tag", "spring"), "id");
            case "/conversions" ->
                made(
                        api,
                        "/api/v1/conversions",
                        Map.of("id", ApiAccount.unique("o"), "name", "purchase", "code", link()),
                        "id");
            case "/erasures" -> made(api, "/api/v1/erasures", Map.of("externalId", "nobody"), "id");
            case "/keys" -> owner.newKey().path("id").asString();
            case "/invitations" -> made(api, "/api/v1/invitations", Map.of("role", "viewer"), "id");
            case "/members" -> made(api, "/api/v1/members", Map.of("username", user()), "username");
            case "/imports" -> finished("/api/v1/imports", api.header("Content-Type", "text/csv"), FILE);
            case "/bulk-edits" ->
                finished(
                        "/api/v1/bulk-edits",
                        api,
                        Map.of("filter", Map.of("tag", "none"), "patch", Map.of("title", "None")));
            case "/admin/users" -> user();
            case "/admin/workspaces", "/workspaces" -> Long.toString(owner.workspaceId());
            case "/admin/domains" -> domain();
            case "/admin/jobs" -> "grant-sweep";
            case "/admin/bans/links" -> made(admin, ADMIN + "/bans/links", Map.of("link", link()), "code");
            case "/admin/bans/users" -> made(admin, ADMIN + "/bans/users", Map.of("username", user()), "username");
            case "/admin/blocked-hosts", "/admin/allowed-hosts" ->
                made(admin, "/api/v1" + collection, Map.of("host", host()), "host");
            default -> throw new AssertionError("Samples does not know how to make one of " + collection);
        };
    }

    private String link() {
        return api.shorten("https://example.com/" + UUID.randomUUID());
    }

    private String webhook() {
        webhook = made(api, "/api/v1/webhooks", Map.of("url", RECEIVER.url(), "events", List.of("link.clicked")), "id");
        return webhook;
    }

    private String tag() {
        String tag = ApiAccount.unique("t");
        api.shorten("https://example.com/" + tag, "tags", List.of(tag));
        return tag;
    }

    private String user() {
        return ApiAccount.create(stack).username();
    }

    private String domain() {
        if (domain == null) {
            domain = made(admin, ADMIN + "/domains", Map.of("host", host()), "host");
        }
        return domain;
    }

    private String finished(String path, Http client, Object body) {
        String id = made(client, path, body, "id");
        await().atMost(Duration.ofMinutes(1))
                .until(() ->
                        api.get(path + "/" + id).json().path("state").asString().equals("done"));
        return id;
    }

    private static String host() {
        return ApiAccount.unique("h") + ".example";
    }

    private static String made(Http client, String path, Object body, String field) {
        Response answer = client.post(path, body);
        assertThat(answer.status()).as(answer.toString()).isBetween(201, 202);
        return answer.json().path(field).asString();
    }
}
