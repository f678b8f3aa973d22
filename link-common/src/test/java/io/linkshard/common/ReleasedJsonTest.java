package io.linkshard.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.click.ClickEvent;
import io.linkshard.common.entry.Directory;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.common.entry.Rule;
import io.linkshard.common.entry.Variant;
import io.linkshard.common.internal.BlockCheck;
import io.linkshard.common.internal.Changes;
import io.linkshard.common.internal.Grant;
import io.linkshard.common.internal.InternalApi;
import io.linkshard.common.internal.Resolve;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The JSON that released services store and exchange, byte for byte. Add cases, and never change one. */
class ReleasedJsonTest {
    private static final LinkEntry PLAIN = new LinkEntry(
            1,
            "https://a.example/",
            null,
            0,
            0,
            0,
            null,
            0,
            false,
            false,
            false,
            false,
            List.of(),
            List.of(),
            5,
            6,
            0,
            List.of());
    private static final String PLAIN_JSON = """
            {"version":1,"url":"https://a.example/","workspaceId":5,"userId":6}""";

    @Test
    void aPlainCacheEntry() {
        assertBytes(PLAIN, PLAIN_JSON);
    }

    @Test
    void aCacheEntryWithEveryField() {
        var when = new Rule.When(
                List.of("mobile"),
                List.of("ios"),
                List.of("CH"),
                List.of("fr"),
                Map.of("b", "*", "a", "1"),
                Instant.parse("2030-01-01T00:00:00Z"),
                Instant.parse("2030-02-01T00:00:00.500Z"));
        assertBytes(
                new LinkEntry(
                        2,
                        "https://a.example/",
                        LinkEntry.Ending.USED_UP,
                        10,
                        20,
                        30,
                        "https://f.example/",
                        307,
                        true,
                        true,
                        true,
                        true,
                        List.of(new Rule(when, "https://r.example/")),
                        List.of(new Variant("https://v.example/", 70)),
                        5,
                        6,
                        7,
                        List.of("春")),
                """
                {"version":2,"url":"https://a.example/","ended":"USED_UP","startsAt":10,"expiresAt":20,"forgetAt":30,\
                "fallbackUrl":"https://f.example/","status":307,"forwardQuery":true,"limited":true,"password":true,\
                "confirm":true,"rules":[{"when":{"device":["mobile"],"os":["ios"],"country":["CH"],"language":["fr"],\
                "query":{"a":"1","b":"*"},"from":"2030-01-01T00:00:00Z","until":"2030-02-01T00:00:00.500Z"},\
                "url":"https://r.example/"}],"variants":[{"url":"https://v.example/","weight":70}],\
                "workspaceId":5,"userId":6,"groupId":7,"tags":["春"]}""");
    }

    /** A released node cannot read a value that it does not know, so a new one is a break too. */
    @Test
    void theValuesOfEnums() {
        assertThat(Json.MAPPER.writeValueAsString(LinkEntry.Ending.values())).isEqualTo("""
                ["EXPIRED","USED_UP","DISABLED","BANNED","DELETED"]""");
        assertThat(Json.MAPPER.writeValueAsString(Grant.Verdict.values())).isEqualTo("""
                ["GRANTED","REFUSED","BANNED","WRONG_PASSWORD","TOO_MANY_ATTEMPTS"]""");
    }

    @Test
    void aClickEventWithEveryField() {
        assertBytes(
                new ClickEvent(
                        1,
                        "01a3185c5000aabbccddeeff00000001",
                        1_800_000_000_000L,
                        3,
                        "抽奖",
                        5,
                        6,
                        List.of("a", "b"),
                        true,
                        "https://v.example/",
                        "https://r.example/",
                        "curl/8 \"x\"",
                        "fr-ca",
                        "SE",
                        "203.0.113.0",
                        "0123456789abcdef",
                        true),
                """
                {"v":1,"id":"01a3185c5000aabbccddeeff00000001","time":1800000000000,"domain":3,"code":"抽奖",\
                "workspace":5,"group":6,"tags":["a","b"],"late":true,"variant":"https://v.example/",\
                "referrer":"https://r.example/","userAgent":"curl/8 \\"x\\"","language":"fr-ca","country":"SE",\
                "address":"203.0.113.0","visitor":"0123456789abcdef","prefetch":true}""");
    }

    @Test
    void aClickEventWithNoOptionalField() {
        assertBytes(
                new ClickEvent(
                        1, "id", 2, 0, "abc", 5, 0, List.of(), false, null, null, null, null, null, null, "00", false),
                """
                {"v":1,"id":"id","time":2,"domain":0,"code":"abc","workspace":5,"group":0,"tags":[],"late":false,\
                "visitor":"00","prefetch":false}""");
    }

    @Test
    void theRoutesAndHeaders() {
        assertThat(List.of(
                        InternalApi.RESOLVE,
                        InternalApi.CHANGES,
                        InternalApi.GRANT,
                        InternalApi.SECRET_HEADER,
                        InternalApi.REQUEST_ID_HEADER))
                .containsExactly(
                        "/internal/v1/resolve",
                        "/internal/v1/changes",
                        "/internal/v1/grants",
                        "X-Link-Secret",
                        "X-Request-Id");
    }

    @Test
    void resolveMessages() {
        assertBytes(new Resolve.Request(List.of(new Resolve.Name(0, "abc"))), """
                {"links":[{"domain":0,"code":"abc"}]}""");
        assertBytes(
                new Resolve.Response(
                        9,
                        List.of(
                                new Resolve.Answer(PLAIN, false),
                                new Resolve.Answer(null, false),
                                new Resolve.Answer(null, true))),
                """
                {"epoch":9,"answers":[{"entry":%s,"unknown":false},{"unknown":false},{"unknown":true}]}""".formatted(PLAIN_JSON));
    }

    @Test
    void changeFeedMessagesAndTheDirectory() {
        assertBytes(new Changes.Request(9, List.of(Changes.NO_POSITION, 4L), -1), """
                {"epoch":9,"positions":[-1,4],"directoryVersion":-1}""");
        var directory = new Directory(
                8,
                List.of(
                        new Directory.Domain(0, "localhost:8080", null, null),
                        new Directory.Domain(1, "go.example", "https://r.example/", "https://n.example/")),
                Set.of(13L),
                Set.of("bad.example"),
                "00ff");
        var shard = new Changes.Shard(62, 41, true, 40, List.of(new Changes.Edit(40, 1, "abc", 2)));
        assertBytes(new Changes.Response(9, List.of(shard), List.of(3), true, directory), """
                {"epoch":9,"shards":[{"shard":62,"position":41,"lost":true,"lastEdit":40,\
                "edits":[{"position":40,"domain":1,"code":"abc","version":2}]}],"unreachable":[3],"more":true,\
                "directory":{"version":8,"domains":[{"id":0,"host":"localhost:8080"},{"id":1,"host":"go.example",\
                "rootUrl":"https://r.example/","notFoundUrl":"https://n.example/"}],"bannedUsers":[13],\
                "blockedHosts":["bad.example"],"visitorKey":"00ff"}}""");
        assertBytes(new Changes.Response(9, List.of(), List.of(), false, null), """
                {"epoch":9,"shards":[],"unreachable":[],"more":false}""");
    }

    @Test
    void grantMessages() {
        assertBytes(new Grant.Request(1, "abc", "0f", "a1", "sesame"), """
                {"domain":1,"code":"abc","id":"0f","visitor":"a1","password":"sesame"}""");
        assertBytes(new Grant.Response(Grant.Verdict.GRANTED, PLAIN, 0), """
                {"verdict":"GRANTED","entry":%s,"retryAfter":0}""".formatted(PLAIN_JSON));
        assertBytes(new Grant.Response(Grant.Verdict.TOO_MANY_ATTEMPTS, null, 60), """
                {"verdict":"TOO_MANY_ATTEMPTS","retryAfter":60}""");
    }

    @Test
    void blockCheckMessages() {
        assertThat(InternalApi.BLOCK_CHECK).isEqualTo("/internal/v1/block-checks");
        assertBytes(new BlockCheck.Request(1, "abc", 8), """
                {"domain":1,"code":"abc","directoryVersion":8}""");
        assertBytes(new BlockCheck.Response(true), """
                {"blocked":true}""");
    }

    private static void assertBytes(Object value, String json) {
        assertThat(new String(Json.write(value), UTF_8)).isEqualTo(json);
        assertThat(Json.read(json.getBytes(UTF_8), value.getClass())).isEqualTo(value);
        String fromALaterRelease = "{\"added\":[1]," + json.substring(1);
        assertThat(Json.read(fromALaterRelease.getBytes(UTF_8), value.getClass()))
                .isEqualTo(value);
    }
}
