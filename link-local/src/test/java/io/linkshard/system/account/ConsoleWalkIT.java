package io.linkshard.system.account;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import io.linkshard.system.console.Tab;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Every route of the console, as the service has them mapped, by a stranger, a viewer and the owner of another
 * workspace. Each aims at things of one workspace. A new route is walked at once, and fails here if it is open, or if
 * {@link SampleRequests} cannot make the thing that its path names.
 */
@UsesShared
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ConsoleWalkIT {
    /** With what a stranger gets, who has no token and fills in no password. */
    private static final Map<String, Integer> PUBLIC = Map.ofEntries(
            Map.entry("GET /console/sign-in", 200),
            Map.entry("POST /console/sign-in", 401),
            Map.entry("GET /console/session", 200),
            Map.entry("POST /console/session", 401),
            Map.entry("POST /console/register", 403),
            Map.entry("POST /console/forgot", 403),
            Map.entry("GET /console/sso", 404),
            Map.entry("GET /console/shared/{token}", 404),
            Map.entry("POST /console/shared/{token}", 404),
            Map.entry("GET /console/shared/{token}/report.csv", 404),
            Map.entry("GET /console/sso/callback", 404),
            Map.entry("GET /console/invitations/{token}", 404),
            Map.entry("POST /console/invitations/{token}", 404),
            Map.entry("GET /console/reset/{token}", 404),
            Map.entry("POST /console/reset/{token}", 404));

    /** These would end the walker's session, or rightly change what the workspace shows. */
    private static final Set<String> OWN_AFFAIRS = Set.of("POST /console/sign-out", "POST /console/settings/keys");

    private static final List<String> SELF_CHANGING = List.of("lastUsedAt", "pendingEvents", "failedEvents", "status");

    /** The owner sends these last, to show that the walk's form is one that works. */
    private static final List<String> EFFECTIVE = List.of(
            "/console",
            "/console/links/{code}/edit",
            "/console/settings/workspace",
            "/console/scanners/check",
            "/console/settings/webhooks/{id}/switch",
            "/console/settings/webhooks/{id}/delete",
            "/console/settings/shares/revoke",
            "/console/settings/keys/edit",
            "/console/settings/keys/revoke",
            "/console/settings/members/role",
            "/console/settings/members/remove",
            "/console/settings/members/invitations/revoke");

    private final TestStack stack = TestStack.shared();
    private final SampleRequests samples = new SampleRequests(stack);
    private final ApiAccount owner = samples.owner;
    private final List<MappedRoute> routes =
            MappedRoute.all(stack).stream().filter(MappedRoute::inConsole).toList();
    private final List<String> lists = Route.all(stack).stream()
            .filter(route -> route.name().matches("GET (?!/admin|/exports|/stats|/usage)[^{]*"))
            .map(Route::path)
            .toList();
    private final Map<String, String> things = new HashMap<>();
    private final String secret = ApiAccount.unique("private");

    @BeforeAll
    void fillWorkspace() {
        things.put(
                "links",
                owner.api().shorten("https://example.com/" + secret, "title", secret, "externalId", "customer"));
        routes.forEach(route -> {
            path(route.pattern());
            form(route.pattern());
        });
    }

    @Test
    void aStrangerIsAskedToSignInButForThePublicRoutes() {
        assertThat(routes).hasSizeGreaterThan(80).map(MappedRoute::toString).containsAll(PUBLIC.keySet());
        assertThat(routes).allSatisfy(route -> {
            Tab stranger = newTab();
            stranger.get("/console/sign-in");
            Response answer = send(stranger, route);
            assertThat(answer.status()).as("%s", route).isEqualTo(PUBLIC.getOrDefault(route.toString(), 302));
            assertThat(answer.status() == 302 ? answer.location() : "/console/sign-in")
                    .as("%s", route)
                    .startsWith("/console/sign-in");
        });
    }

    @Test
    void anotherWorkspaceSeesNothing() {
        Tab other = signIn(ApiAccount.create(stack));
        assertThat(routes).filteredOn(route -> route.method().equals("GET")).allSatisfy(route -> {
            Response answer = send(other, route);
            assertThat(answer.text()).as("%s", route).doesNotContain(secret, owner.username());
            if (route.pattern().startsWith("/console/admin/")) {
                answer.expect(403);
            } else if (route.pattern().contains("{")) {
                answer.expect(404);
            }
            assertThat(answer.status()).as("%s", route).isLessThan(500);
        });
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void neitherAViewerNorAnotherWorkspaceChangesWhatTheOwnerCan() {
        ApiAccount member = ApiAccount.create(stack);
        member.join(owner, "viewer");
        Tab viewer = signIn(member);
        viewer.post("/console/workspace", "id", Long.toString(owner.workspaceId()))
                .expect(302);
        Tab other = signIn(ApiAccount.create(stack));
        Tab owners = signIn(owner);
        assertThat(viewer.get("/console/links").text()).contains(secret);

        Map<String, JsonNode> before = workspace();
        for (MappedRoute route : routes) {
            if (!route.method().equals("GET")
                    && !OWN_AFFAIRS.contains(route.toString())
                    && !PUBLIC.containsKey(route.toString())) {
                for (Tab tab : List.of(viewer, other)) {
                    int status = send(tab, route).status();
                    assertThat(status)
                            .as("%s", route)
                            .isLessThan(500)
                            .matches(given -> given == 403 || !route.pattern().startsWith("/console/admin/"));
                }
                assertThat(workspace()).as("after %s", route).isEqualTo(before);
            }
        }
        assertThat(viewer.get("/console/links").text())
                .as("the viewer was signed in throughout")
                .contains(secret);
        other.get("/console/links").expect(200);

        for (String pattern : EFFECTIVE) {
            before = workspace();
            send(owners, new MappedRoute("POST", pattern));
            assertThat(workspace()).as("after the owner's POST %s", pattern).isNotEqualTo(before);
        }
    }

    /** All that the API lists of it, the audit log included. */
    private Map<String, JsonNode> workspace() {
        Map<String, JsonNode> all = new TreeMap<>();
        for (String list : lists) {
            JsonNode answer = owner.api().get(list).expect(200).json();
            SELF_CHANGING.forEach(
                    field -> answer.findParents(field).forEach(item -> ((ObjectNode) item).remove(field)));
            all.put(list, answer);
        }
        return all;
    }

    private Response send(Tab tab, MappedRoute route) {
        String path = path(route.pattern());
        return route.method().equals("GET") ? tab.get(path) : tab.post(path, form(route.pattern()));
    }

    private String path(String pattern) {
        return Pattern.compile("([\\w-]+)/\\{(\\w+)}")
                .matcher(pattern)
                .replaceAll(variable -> variable.group(1) + "/"
                        + (variable.group(2).equals("token") ? "unknown" : thing(variable.group(1))));
    }

    /** One form with the fields of all. Its {@code id} is that of the last kind of thing that the path names. */
    private String[] form(String pattern) {
        String id = Long.toString(owner.workspaceId());
        for (String segment : pattern.split("/")) {
            id = Set.of("keys", "groups", "invitations", "shares", "conversions")
                            .contains(segment)
                    ? thing(segment)
                    : id;
        }
        return new String[] {
            "id",
            id,
            "username",
            thing("members"),
            "tag",
            thing("tags"),
            "name",
            "Changed",
            "role",
            "viewer",
            "url",
            pattern.contains("/webhooks") ? SampleRequests.RECEIVER.url() : "https://example.com/changed",
            "externalId",
            "customer",
            "version",
            "1",
            "once",
            "walk",
            "action",
            "delete",
            "enabled",
            "false",
            "link",
            owner.api().link(thing("links")).path("domain").asString() + "/" + thing("links")
        };
    }

    private String thing(String kind) {
        return things.computeIfAbsent(kind, same -> kind.equals("uploads") ? upload() : samples.subject("/" + kind));
    }

    private String upload() {
        Tab tab = signIn(owner);
        String token = tab.get("/console/session").json().path("csrfToken").asString();
        return tab.http()
                .header("X-XSRF-TOKEN", token)
                .header("Content-Type", "application/octet-stream")
                .post("/console/imports/uploads?name=a.csv", "url\nhttps://example.com/" + secret)
                .expect(200)
                .text()
                .replaceFirst(".*/", "");
    }

    private Tab signIn(ApiAccount account) {
        Tab tab = newTab();
        tab.signIn(account.username(), ApiAccount.PASSWORD, "").expect(302);
        tab.get("/console/account").expect(200);
        return tab;
    }

    private Tab newTab() {
        return new Tab(ApiAccount.fromNewNetwork(new Http(stack.create().url())));
    }
}
