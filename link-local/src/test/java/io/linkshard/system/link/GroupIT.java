package io.linkshard.system.link;

import static io.linkshard.system.Http.fields;
import static io.linkshard.system.link.LinkSteps.refusedField;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@UsesShared
class GroupIT {
    private static final String URL = "https://example.com/grouped";

    private final TestStack stack = TestStack.shared();
    private final Http api = stack.newWorkspace();

    @Test
    void theDefaultGroupGivesNewLinksItsLength() {
        api.patch("/api/v1/groups/default", fields("length", 8)).expect(200);

        assertThat(names()).containsExactly("default");
        assertThat(api.shorten(URL)).hasSize(8);
    }

    @Test
    void aGroupGivesNewLinksItsDomainStrategyAndLength() {
        String host = "g" + UUID.randomUUID().toString().substring(0, 8) + ".example";
        Map<String, Object> group = fields("name", "sms", "domain", host, "strategy", "pool", "length", 5);
        stack.api().post("/api/v1/admin/domains", fields("host", host)).expect(201);
        assertThat(refusedField(api.post("/api/v1/groups", group))).isEqualTo("domain");
        long workspace = api.get("/api/v1/workspace").json().path("id").asLong();
        stack.api().put("/api/v1/admin/domains/" + host + "/workspaces/" + workspace, null);
        String path = api.post("/api/v1/groups", group).expect(201).location();

        List<String> codes = List.of(api.shorten(URL, "group", "sms"), api.shorten(URL, "group", "sms"));
        String secret = api.shorten(URL, "group", "sms", "maxClicks", 1);
        api.patch(path, fields("domain", null, "strategy", null, "length", null))
                .expect(200);

        assertThat(codes).doesNotHaveDuplicates().allMatch(code -> code.length() == 5);
        assertThat(secret).hasSize(12);
        assertThat(api.shorten(URL, "group", "sms")).hasSize(6);
        assertThat(LinkSteps.codes(api, "domain=" + host))
                .containsExactlyInAnyOrder(codes.get(0), codes.get(1), secret);
    }

    @Test
    void linksFollowARenameAndFallToTheDefaultGroupAtADelete() {
        String code = api.shorten(URL, "group", "spring");
        api.post("/api/v1/groups", fields("name", "a/b 100%")).expect(201);

        api.patch("/api/v1/groups/spring", fields("name", "a/b 100%")).expect(409);
        String id = api.patch("/api/v1/groups/spring", fields("name", "春"))
                .expect(200)
                .json()
                .path("id")
                .asString();
        assertThat(api.link(code).path("group").asString()).isEqualTo("春");
        stack.newWorkspace().delete("/api/v1/groups/" + id).expect(404);
        api.delete("/api/v1/groups/" + id).expect(204);
        api.post("/api/v1/groups", fields("name", "春")).expect(201);

        assertThat(api.link(code).path("group").asString()).isEqualTo("default");
        assertThat(api.link(code).path("version").asInt()).isEqualTo(1);
        assertThat(LinkSteps.codes(api, "group=default")).containsExactly(code);
        assertThat(LinkSteps.codes(api, "group=春")).isEmpty();
        assertThat(names()).containsExactly("a/b 100%", "default", "春");
    }

    @Test
    void parallelCreatesWithOneNewGroupAndTagAllSucceed() {
        List<String> codes = LinkSteps.atOnce(24, i -> api.shorten(URL + i, "group", "rush", "tags", List.of("new")));

        assertThat(LinkSteps.codes(api, "group=rush&tag=new")).containsExactlyInAnyOrderElementsOf(codes);
        assertThat(names()).containsExactly("default", "rush");
    }

    /** One to a page, to try the cursor. */
    private List<String> names() {
        List<String> names = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page = api.get("/api/v1/groups?limit=1&cursor=" + cursor)
                    .expect(200)
                    .json();
            names.add(page.at("/items/0/name").asString());
            cursor = page.path("nextCursor").stringValue(null);
        }
        return names;
    }
}
