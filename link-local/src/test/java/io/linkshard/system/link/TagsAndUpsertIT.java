package io.linkshard.system.link;

import static io.linkshard.system.Http.fields;
import static io.linkshard.system.link.LinkSteps.awaitEnd;
import static io.linkshard.system.link.LinkSteps.refusedField;
import static io.linkshard.system.link.LinkSteps.startBulkEdit;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@UsesShared
class TagsAndUpsertIT {
    private static final String URL = "https://example.com/crm/";

    private final Http api = TestStack.shared().newWorkspace();

    @Test
    void upsertsThatRaceMakeOneLink() {
        List<Response> answers = LinkSteps.atOnce(16, i -> upsert("ann@example.com", "url", URL + i));

        assertThat(answers.stream().map(Response::status))
                .containsOnly(200, 201)
                .containsOnlyOnce(201);
        assertThat(answers.stream()
                        .map(answer -> answer.json().path("code").asString())
                        .distinct())
                .containsExactlyElementsOf(LinkSteps.codes(api, ""));
    }

    @Test
    void anUpsertChangesOnlyWhatItNamesAndNeverPicksAmongSeveral() {
        String code = upsert("crm-1", "url", URL, "title", "Ann", "strategy", "random")
                .expect(201)
                .json()
                .path("code")
                .asString();

        JsonNode changed = upsert("crm-1", "url", URL + "new", "strategy", "random", "code", code)
                .expect(200)
                .json();

        assertThat(changed.path("title").asString() + " " + changed.path("url").asString())
                .isEqualTo("Ann " + URL + "new");
        assertThat(refusedField(upsert("crm-1", "code", "another"))).isEqualTo("code");
        assertThat(refusedField(upsert("crm-1", "externalId", "crm-2"))).isEqualTo("externalId");
        assertThat(refusedField(upsert("", "url", URL))).isEqualTo("externalId");
        assertThat(refusedField(upsert("crm-2", "title", "No destination"))).isEqualTo("url");
        api.shorten(URL + "second", "externalId", "crm-1");
        upsert("crm-1", "url", URL).expect(409);
    }

    @Test
    void aTagIsRenamedMergedAndDeletedAndThatCanBeUndone() {
        api.shorten(URL + 1, "tags", List.of("spirng", "sms"));
        api.shorten(URL + 2, "tags", List.of("spirng", "spring"));

        awaitEnd(
                api,
                api.patch("/api/v1/tags/spirng", fields("name", "spring"))
                        .expect(202)
                        .location());
        assertThat(tags()).containsExactly("sms 1", "spring 2");
        String delete = api.delete("/api/v1/tags/spring").expect(202).location();
        awaitEnd(api, delete);
        assertThat(tags()).containsExactly("sms 1");
        api.delete("/api/v1/tags/spring").expect(404);

        LinkSteps.undo(api, delete);
        assertThat(tags()).containsExactly("sms 1", "spring 2");
    }

    @Test
    void aBulkEditKeepsToFiltersThatOlderInstancesLack() {
        String mail = api.shorten(URL + "?utm_source=mail");
        api.shorten(URL + "?utm_source=sms");

        JsonNode edit = awaitEnd(api, startBulkEdit(api, "filter", fields("utmSource", "sms"), "delete", true));

        assertThat(edit.path("action").asString()).isEqualTo("delete");
        assertThat(LinkSteps.codes(api, "")).containsExactly(mail);
    }

    private Response upsert(String externalId, Object... link) {
        return api.put("/api/v1/links?externalId=" + Http.encode(externalId), fields(link));
    }

    /** A page at a time. */
    private List<String> tags() {
        List<String> tags = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page =
                    api.get("/api/v1/tags?limit=1&cursor=" + cursor).expect(200).json();
            page.path("items").forEach(tag -> tags.add(tag.path("name").asString() + " " + tag.path("links")));
            cursor = page.path("nextCursor").stringValue(null);
        }
        return tags;
    }
}
