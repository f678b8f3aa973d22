package io.linkshard.system.link;

import static io.linkshard.system.Http.fields;
import static io.linkshard.system.link.LinkSteps.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import io.linkshard.system.TestUser;
import io.linkshard.system.UsesShared;
import java.net.URL;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** One link: its fields, its edits and their record. */
@UsesShared
class LinkIT {
    private static final String URL = "https://example.com/one";

    private final TestStack stack = TestStack.shared();
    private final Http api = stack.newWorkspace();

    static Map<String, Object> everyOption() {
        return fields(
                "url",
                "https://example.com/all?a=1#top",
                "title",
                "Sale 🎉 家 <b>'\\",
                "group",
                "春 2030",
                "tags",
                List.of("a\"b", "sms", "🎁"),
                "externalId",
                "007",
                "enabled",
                false,
                "startsAt",
                "2090-01-01T00:00:00Z",
                "expiresAt",
                "2091-01-01T00:00:00.123Z",
                "fallbackUrl",
                "https://example.com/late",
                "redirectStatus",
                307,
                "forwardQuery",
                true,
                "maxClicks",
                5,
                "confirm",
                true,
                "rules",
                List.of(fields("when", fields("os", List.of("ios")), "url", "https://example.com/ios")),
                "variants",
                List.of(fields("url", "https://example.com/b", "weight", 3)));
    }

    @Test
    void everyFieldComesBackAsItWasGivenAndCanBeCleared() {
        JsonNode made = api.post("/api/v1/links", everyOption()).expect(201).json();
        String code = made.path("code").asString();

        everyOption()
                .forEach((name, value) -> assertThat(made.path(name)).as(name).isEqualTo(json(value)));
        assertThat(api.link(code)).isEqualTo(made);

        Map<String, Object> nulls = everyOption();
        nulls.replaceAll((name, value) -> name.equals("url") ? URL : null);
        api.patch("/api/v1/links/" + code, nulls).expect(200);

        JsonNode cleared = api.link(code);
        JsonNode plain = api.link(api.shorten(URL));
        nulls.keySet().forEach(name -> assertThat(cleared.path(name)).as(name).isEqualTo(plain.path(name)));
    }

    @Test
    void codesThatDifferInCaseAreTwoLinks() {
        api.shorten("https://example.com/upper", "code", "Promo");
        api.shorten("https://example.com/lower", "code", "promo");

        assertThat(stack.visitor().get("/Promo").location()).isEqualTo("https://example.com/upper");
        assertThat(stack.visitor().get("/promo").location()).isEqualTo("https://example.com/lower");
        api.get("/api/v1/links/PROMO").expect(404);
    }

    @Test
    void strategiesAndLengthsShapeTheCode() {
        assertThat(api.shorten(URL, "length", 9)).matches("[0-9A-Za-z]{9}");
        assertThat(api.shorten(URL, "strategy", "pool")).hasSize(6).isNotEqualTo(api.shorten(URL, "strategy", "pool"));
        assertThat(api.shorten(URL, "strategy", "random")).hasSize(12);
    }

    @Test
    void anEditOverAnOldVersionIsRefused() {
        String path = "/api/v1/links/" + api.shorten(URL);
        Http first = api.header("If-Match", api.get(path).header("ETag"));

        first.patch(path, fields("title", "first")).expect(200);
        first.patch(path, fields("title", "second")).expect(412);
        first.delete(path).expect(412);

        assertThat(api.get(path).json().path("title").asString()).isEqualTo("first");
    }

    @Test
    void parallelEditsAreAllKept() {
        String code = api.shorten(URL);

        LinkSteps.atOnce(
                10,
                i -> api.patch("/api/v1/links/" + code, fields("title", "t" + i))
                        .expect(200));

        List<JsonNode> changes =
                LinkSteps.items(api.get("/api/v1/links/" + code + "/changes").json());
        assertThat(changes).hasSize(10);
        for (int i = 0; i < 9; i++) {
            assertThat(changes.get(i).at("/fields/title/from"))
                    .isEqualTo(changes.get(i + 1).at("/fields/title/to"));
        }
    }

    @Test
    void aDeletedLinkIsGoneAndItsCodeStaysTaken() {
        String code = api.shorten(URL);

        api.delete("/api/v1/links/" + code).expect(204);

        api.get("/api/v1/links/" + code).expect(404);
        api.post("/api/v1/links", fields("url", URL, "code", code)).expect(409);
        assertThat(LinkSteps.codes(api, "")).isEmpty();
        assertThat(api.shorten(URL)).isNotEqualTo(code);
        await().until(() -> stack.visitor().get("/" + code).status() == 410);
    }

    @Test
    void changesSayWhoChangedWhatAndNeverShowAPassword() {
        String path = "/api/v1/links/" + api.shorten(URL);
        Http phone = api.header("User-Agent", "Mozilla/5.0 (iPhone) Mobile").header("X-Forwarded-For", "203.0.113.77");
        phone.patch(path, fields("url", "https://example.com/two", "group", "moved"))
                .expect(200);
        api.patch(path, fields("url", "https://example.com/two")).expect(200);
        api.patch(path, fields("password", "secret")).expect(200);

        JsonNode newest = api.get(path + "/changes?limit=1").expect(200).json();
        JsonNode older = api.get(path + "/changes?limit=1&cursor="
                        + newest.path("nextCursor").asString())
                .json();

        assertThat(newest.at("/items/0/fields")).isEqualTo(json(fields("password", fields("from", false, "to", true))));
        assertThat(older.at("/items/0/fields"))
                .isEqualTo(json(fields(
                        "url", fields("from", URL, "to", "https://example.com/two"),
                        "group", fields("from", "default", "to", "moved"))));
        assertThat(older.at("/items/0/by/device").asString()).isEqualTo("mobile");
        assertThat(older.at("/items/0/by/address").asString()).startsWith("203.0.113.0");
        assertThat(older.path("nextCursor").isNull()).isTrue();
    }

    @Test
    void aBannedMembersLinkIsNotReused() {
        Http admin = stack.api();
        TestUser user = TestUser.create(stack, "long enough");
        String code = api.shorten(URL);
        stack.sql().update("UPDATE " + LinkSteps.table(code) + " SET user_id = ? WHERE code = ?", user.id(), code);
        api.post("/api/v1/links", fields("url", URL)).expect(200);

        admin.post("/api/v1/admin/bans/users", fields("username", user.username()))
                .expect(201);

        await().until(() -> LinkSteps.codes(api, "status=banned").equals(List.of(code)));
        assertThat(stack.visitor().get("/" + api.shorten(URL)).location()).isEqualTo(URL);
    }
}
