package io.linkshard.create.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.Json;
import io.linkshard.create.ReleasedJson;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** JSON that release 0.1.0 wrote. */
class ReleasedLinkJsonTest {

    /** These bytes go into {@code hash} codes, so not even a new field or another order is allowed. */
    @ParameterizedTest
    @ValueSource(strings = {"""
            {"url":"https://example.com/","groupId":1,"enabled":true,"redirectStatus":302}""", """
            {"url":"https://shop.example/all","title":"春 \\"sale\\" 😀","groupId":3,"tags":["a","b"],"externalId":"+49",\
            "enabled":true,"startsAt":"2020-01-01T00:00:00Z","expiresAt":"2190-01-01T00:00:00.123Z",\
            "fallbackUrl":"https://shop.example/late","redirectStatus":307,"forwardQuery":true,"maxClicks":3,\
            "passwordHash":"{bcrypt}x","confirm":true,"rules":[{"when":{"device":["mobile"],"os":["ios"],"country":["CH"],\
            "language":["fr"],"query":{"a":"1","b":"*"},"from":"2020-01-01T00:00:00Z","until":"2190-01-01T00:00:00Z"},\
            "url":"https://shop.example/rule"}],"variants":[{"url":"https://shop.example/a","weight":1},\
            {"url":"https://shop.example/b","weight":2}]}"""})
    void optionsHaveTheSameBytes(String json) {
        LinkOptions options =
                Json.MAPPER.readValue(json, LinkOptions.Draft.class).build();

        assertThat(new String(Json.write(options), UTF_8)).isEqualTo(json);
    }

    @Test
    void aUrlHasTheSameDigestInTheIndex() {
        assertThat(LinkOptions.digest("https://example.com/")).isEqualTo(-5401334212302457697L);
    }

    @Test
    void aRevisionKeepsItsFields() {
        Revision revision = ReleasedJson.readAndRewrite("""
                {"by":{"userId":2,"keyId":2,"channel":"api","device":"program","address":"127.0.0.0"},"fields":{
                "groupId":{"from":1,"to":3},"password":{"from":true,"to":false},
                "rules":{"to":[{"when":{"device":["tablet"]},"url":"https://shop.example/tablet"}]},"tags":{"to":["new"]},
                "title":{"from":"First"},"url":{"from":"https://shop.example/first","to":"https://shop.example/second"}}}""", Revision.class);

        assertThat(revision.by()).isEqualTo(new Origin(2, 2L, "api", "program", "127.0.0.0", null));
        assertThat(revision.fields().get("title").from().asString()).isEqualTo("First");
    }
}
