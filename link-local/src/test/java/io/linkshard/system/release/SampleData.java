package io.linkshard.system.release;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.code.ShortCode;
import io.linkshard.local.service.Service;
import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/**
 * Has a release store one of everything, and leave some work unfinished. The stack's second create service counts
 * clicks and runs jobs, and its second redirect node cannot reach Kafka.
 *
 * <p>Ann's workspace holds the links and statistics. Bob's holds the unfinished work, whose links will be made on the
 * day of each test.
 */
final class SampleData {

    static final String PASSWORD = "correct horse battery";
    static final String OTHER_DOMAIN = "go.example.org";
    static final List<String> BROWSERS = List.of(
            "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/126.0.0.0 Safari/537.36",
            "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1",
            "Mozilla/5.0 (Linux; Android 14; Pixel 8) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/126.0.0.0 Mobile Safari/537.36",
            "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0",
            "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)");

    /** Links with {@code hash} codes. Between them they set every option that goes into such a code. */
    static final List<String> HASHED = """
            {"url": "https://shop.example/plain"}
            {"url": "https://shop.example/all?q=ä", "title": "春季 \\"sale\\" 😀", "group": "spring", "tags": ["sms", "标签"], "externalId": "+4930123", "startsAt": "2020-01-01T00:00:00Z", "expiresAt": "2190-01-01T00:00:00.123Z", "fallbackUrl": "https://shop.example/late", "redirectStatus": 307, "forwardQuery": true, "length": 9}
            {"url": "https://shop.example/choice", "confirm": true, "rules": [{"when": {"os": ["ios"], "device": ["mobile"], "country": ["CH"], "language": ["fr"], "query": {"b": "*", "a": "1"}, "from": "2020-01-01T00:00:00Z", "until": "2190-01-01T00:00:00Z"}, "url": "https://shop.example/rule"}], "variants": [{"url": "https://shop.example/a", "weight": 1}, {"url": "https://shop.example/b", "weight": 2}]}
            {"url": "https://shop.example/elsewhere", "domain": "go.example.org"}
            """.lines().toList();

    private static final List<String> OTHER_LINKS = """
            {"url": "https://shop.example/pool", "strategy": "pool"}
            {"url": "https://shop.example/random", "strategy": "random"}
            {"url": "https://shop.example/pooled-by-group", "group": "pooled"}
            {"code": "busy", "url": "https://shop.example/busy", "group": "spring", "tags": ["sms"]}
            {"code": "quiet", "url": "https://shop.example/quiet", "group": "dropped"}
            {"code": "quiet", "url": "https://shop.example/quiet-elsewhere", "domain": "go.example.org"}
            {"code": "春天", "url": "https://例え.example/パス", "title": "=1+1"}
            {"code": "mail", "url": "mailto:shop@shop.example"}
            {"code": "permanent", "url": "https://shop.example/permanent", "redirectStatus": 301}
            {"code": "forward", "url": "https://shop.example/?a=1#top", "forwardQuery": true}
            {"code": "limited", "url": "https://shop.example/prize", "maxClicks": 3}
            {"code": "used-up", "url": "https://shop.example/taken", "maxClicks": 1, "fallbackUrl": "https://shop.example/late"}
            {"code": "locked", "url": "https://shop.example/secret", "password": "open sesame"}
            {"code": "confirm", "url": "https://shop.example/sure", "confirm": true}
            {"code": "rules", "url": "https://app.example/", "rules": [{"when": {"os": ["ios"]}, "url": "https://app.example/ios"}, {"when": {"country": ["SE"], "language": ["sv"]}, "url": "https://app.example/se"}]}
            {"code": "split", "url": "https://shop.example/a", "variants": [{"url": "https://shop.example/a", "weight": 70}, {"url": "https://shop.example/b", "weight": 30}]}
            {"code": "scheduled", "url": "https://shop.example/soon", "startsAt": "2190-01-01T00:00:00Z"}
            {"code": "disabled", "url": "https://shop.example/off", "enabled": false}
            {"code": "edited", "url": "https://shop.example/first", "title": "First", "password": "for a while"}
            {"code": "banned", "url": "https://shop.example/banned"}
            {"code": "blocked", "url": "https://blocked.example/"}
            {"code": "expired", "url": "https://shop.example/over", "fallbackUrl": "https://shop.example/late"}
            {"code": "deleted", "url": "https://shop.example/deleted"}
            {"code": "archived-idle", "url": "https://shop.example/idle", "title": "Poster", "tags": ["print"], "externalId": "wall", "redirectStatus": 307}
            {"code": "archived-expired", "url": "https://shop.example/renew", "title": "Last year", "forwardQuery": true}
            {"code": "archived-deleted", "url": "https://shop.example/gone"}
            {"code": "erased", "url": "https://shop.example/erased"}
            """.lines().toList();

    private final TestStack stack;
    private final Service worker;
    private final Http admin;

    /** API keys by the name of their user or their role. */
    final Map<String, String> keys = new TreeMap<>();

    /** Requests that were sent with an {@code Idempotency-Key}, and imports: none may make anything twice. */
    final List<Request> repeatable = new ArrayList<>();

    /** The console session, and the CSRF token of a page that it has open. */
    final Map<String, String> cookies = new TreeMap<>();

    String csrfToken;

    SampleData(TestStack stack) {
        this.stack = stack;
        worker = stack.create(1);
        admin = stack.api().key(Fixture.ADMIN_KEY);
    }

    void store() throws SQLException {
        accounts();
        links();
        finishedWork();
        archive();
        countedClicks();
        unfinishedWork();
        api("ann").delete("/api/v1/links/deleted").expect(204);
        api("ann")
                .patch(
                        "/api/v1/links/expired",
                        Map.of("expiresAt", Instant.now().toString()))
                .expect(200);
        uncountedClicks();
        session();
    }

    private Http api(String name) {
        return admin.key(keys.get(name));
    }

    private void accounts() {
        for (String name : List.of("ann", "bob", "carl", "dora")) {
            JsonNode user = admin.post("/api/v1/admin/users", Map.of("username", name, "password", PASSWORD))
                    .expect(201)
                    .json();
            keys.put(name, user.get("apiKey").asString());
        }
        Http ann = api("ann");
        ann.post("/api/v1/members", Map.of("username", "bob", "role", "viewer")).expect(201);
        keys.put(
                "viewer",
                ann.post(
                                "/api/v1/keys",
                                Map.of(
                                        "name",
                                        "Reports",
                                        "role",
                                        "viewer",
                                        "rateLimit",
                                        500,
                                        "expiresAt",
                                        "2190-01-01T00:00:00Z"))
                        .expect(201)
                        .json()
                        .get("apiKey")
                        .asString());
        JsonNode revoked = ann.post("/api/v1/keys", Map.of("name", "Lost", "role", "editor"))
                .expect(201)
                .json();
        keys.put("revoked", revoked.get("apiKey").asString());
        ann.delete("/api/v1/keys/" + revoked.get("id")).expect(204);
        admin.patch("/api/v1/admin/workspaces/2", Map.of("name", "Shop 商店", "linkQuota", 5000))
                .expect(200);
        admin.post(
                        "/api/v1/admin/domains",
                        Map.of(
                                "host",
                                OTHER_DOMAIN,
                                "rootUrl",
                                "https://example.org/",
                                "notFoundUrl",
                                "https://example.org/lost"))
                .expect(201);
        admin.put("/api/v1/admin/domains/" + OTHER_DOMAIN + "/workspaces/2", null)
                .expect(200);
        ann.post("/api/v1/groups", Map.of("name", "pooled", "strategy", "pool", "length", 8, "domain", OTHER_DOMAIN))
                .expect(201);
    }

    private void links() {
        Http ann = api("ann");
        HASHED.forEach(link -> ann.post("/api/v1/links", link).expect(201));
        OTHER_LINKS.forEach(link -> ann.post("/api/v1/links", link).expect(201));
        ann.postForm("/create", Map.of("url", "https://shop.example/shell")).expect(201);
        ann.patch("/api/v1/links/edited", """
                {"url": "https://shop.example/second", "title": null, "password": null, "tags": ["new"], "group": "spring",
                 "rules": [{"when": {"device": ["tablet"]}, "url": "https://shop.example/tablet"}]}""").expect(200);
        ann.patch("/api/v1/links/edited", Map.of("expiresAt", "2190-01-01T00:00:00Z", "maxClicks", 100))
                .expect(200);
        api("carl").shorten("https://shop.example/by-carl", "code", "by-banned-user");
        admin.post("/api/v1/admin/bans/users", Map.of("username", "carl", "reason", "Spam"))
                .expect(201);
        admin.post("/api/v1/admin/bans/links", Map.of("link", "banned", "reason", "Phishing"))
                .expect(201);
        admin.post("/api/v1/admin/blocked-hosts", Map.of("host", "blocked.example"))
                .expect(201);

        String batch = """
                {"links": [{"url": "https://shop.example/%1$s", "strategy": "pool"}, {"url": "https://shop.example/%1$s", "strategy": "random"},
                {"url": "https://shop.example/%1$s", "reuse": false}, {"url": "https://shop.example/%1$s", "code": "busy"}]}""";
        sendOnce(
                Request.toApi(keys.get("ann"), "POST", "/api/v1/batch", batch.formatted("broken-off"))
                        .header("Idempotency-Key", "broken-off"),
                200);
        // As a crash leaves it between making the links and storing the answer.
        assertThat(stack.sql().update("UPDATE idempotent_request SET answer = NULL"))
                .isOne();
        sendOnce(
                Request.toApi(keys.get("ann"), "POST", "/api/v1/batch", batch.formatted("answered"))
                        .header("Idempotency-Key", "batch"),
                200);
        sendOnce(
                Request.toApi(
                                keys.get("ann"),
                                "POST",
                                "/api/v1/links",
                                "{\"url\": \"https://shop.example/once\", \"strategy\": \"random\"}")
                        .header("Idempotency-Key", "single"),
                201);
    }

    private void finishedWork() {
        sendOnce(
                Request.toApi(
                        keys.get("ann"), "POST", "/api/v1/imports?name=old.csv&tz=Europe/Berlin&dateOrder=dmy", """
                Slug;Long URL;Title;Tags;Date created;Clicks
                007;https://shop.example/old;Größe;a|b;03/04/2021 10:30;1.234
                bad code;https://shop.example/bad;;;;
                ;https://shop.example/no-code;;;;
                """),
                202);
        Fixture.awaitJobs(stack);
        sendOnce(
                Request.toApi(
                        keys.get("ann"),
                        "POST",
                        "/api/v1/imports?personal=true&url=https://shop.example/draw&maxClicks=2&tags=draw",
                        """
                Name,Phone,Valid until
                Eva,+4930111,2190-06-01
                李雷,+8610222,2190-06-02
                """),
                202);
        Fixture.awaitJobs(stack);
        api("ann")
                .post("/api/v1/bulk-edits", "{\"filter\": {\"tag\": \"draw\"}, \"patch\": {\"title\": \"Draw\"}}")
                .expect(202);
        api("ann")
                .post(
                        "/api/v1/bulk-edits",
                        "{\"filter\": {\"status\": \"scheduled\"}, \"patch\": {\"expiresAt\": \"2189-06-01T00:00:00Z\"}}")
                .expect(202);
        Fixture.awaitJobs(stack);
    }

    private void sendOnce(Request request, int status) {
        request.send(stack).expect(status);
        repeatable.add(request);
    }

    private void archive() {
        Http ann = api("ann");
        ann.patch(
                        "/api/v1/links/archived-expired",
                        Map.of("expiresAt", Instant.now().toString()))
                .expect(200);
        ann.delete("/api/v1/links/archived-deleted").expect(204);
        ann.delete("/api/v1/links/erased").expect(204);
        age("archived-idle", 30);
        age("archived-expired", 30);
        age("archived-deleted", 30);
        age("erased", 1000);
        admin.post("/api/v1/admin/jobs/lifecycle/run", null).expect(202);
        Map.of("archived-idle", 1, "archived-expired", 1, "archived-deleted", 1, "erased", 2)
                .forEach((code, tier) -> await(code)
                        .atMost(Fixture.TIMEOUT)
                        .until(() -> stack.sql().number("SELECT tier FROM " + table(code) + " WHERE code = ?", code)
                                == tier));
    }

    private void age(String code, int days) {
        stack.sql().update("""
                UPDATE %s SET created_at = created_at - %2$d, updated_at = updated_at - %2$d,
                expires_at = expires_at - %2$d, deleted_at = deleted_at - %2$d, review_at = 1 WHERE code = ?""".formatted(table(code), Duration.ofDays(days).toMillis()), code);
    }

    /** A busy link's visits are summed, and a quiet one's are only listed. Then the busy one gets some more. */
    private void countedClicks() {
        visit(0, "quiet", 0, 5);
        visit(0, "split", 0, 10);
        visit(0, "limited", 0, 1);
        visit(0, "used-up", 0, 3);
        String spans = "SELECT DISTINCT span FROM click_tally_" + new ShortCode("busy").shard();
        for (int visitor = 0; stack.sql().rows(spans).size() < 2; visitor += 50) {
            visit(0, "busy", visitor, visitor + 50);
            Fixture.awaitCounted(stack);
        }
        visit(0, "busy", 40, 47);
        Fixture.awaitCounted(stack);
        api("ann").delete("/api/v1/groups/dropped").expect(204);
        assertThat(stack.sql().rows(spans))
                .as("listed visits, and sums by quarter-hour and by day")
                .hasSize(3);
    }

    private void uncountedClicks() {
        visit(0, "busy", 200, 206);
        visit(0, "quiet", 3, 7);
        visit(0, "expired", 0, 1);
        visit(1, "busy", 300, 305);
        visit(1, "春天", 0, 3);
        await().atMost(Fixture.TIMEOUT)
                .until(() -> Metrics.of(stack.redirect(0)).value("link_clicks_waiting") == 0);
        await().atMost(Fixture.TIMEOUT)
                .until(() -> Metrics.of(stack.redirect(1)).value("link_clicks_waiting", "place", "spool") == 8);
    }

    private void visit(int node, String code, int firstVisitor, int endVisitor) {
        for (int i = firstVisitor; i < endVisitor; i++) {
            stack.visitor(node)
                    .header("User-Agent", BROWSERS.get(i % BROWSERS.size()))
                    .header("X-Forwarded-For", i % 7 == 6 ? "2001:db8::" + i : "198.51.100." + i % 250)
                    .header("X-Country", List.of("SE", "CN", "BR").get(i % 3))
                    .header("Accept-Language", i % 2 == 0 ? "pt-BR,en;q=0.5" : "zh-CN")
                    .header("Referer", i % 4 == 0 ? null : "https://www.news" + i % 3 + ".example/story")
                    .get("/" + code)
                    .expect(302);
        }
    }

    /**
     * Kills the worker when an import has recorded one batch, made the links of a second and not begun a third, and a
     * bulk edit has done one page of two. Row locks hold each at that point. One more of each has not begun at all.
     */
    @SuppressWarnings("try") // the locks only have to be held
    private void unfinishedWork() throws SQLException {
        Http bob = api("bob");
        IntStream.range(0, 5)
                .forEach(i ->
                        bob.shorten("https://shop.example/early", "code", "early-" + i, "tags", List.of("mailing")));
        worker.pause();
        String rows = IntStream.range(0, 2010)
                .mapToObj(i -> "https://shop.example/m," + i)
                .collect(joining("\n", "URL,Recipient\n", "\n"));
        long id = bob.post("/api/v1/imports?strategy=pool&length=7&tags=mailing", rows)
                .expect(202)
                .json()
                .get("id")
                .asLong();
        try (Connection secondBatch = stack.sql()
                        .lock("SELECT 1 FROM import_batch WHERE import_id = " + id + " AND first_row = 1000");
                Connection oldestLink = stack.sql()
                        .lock("SELECT 1 FROM " + table("early-0") + " WHERE domain_id = 0 AND code = 'early-0'")) {
            worker.resume();
            await().atMost(Fixture.TIMEOUT)
                    .until(() -> !bob.get("/api/v1/links?externalId=1999")
                            .json()
                            .path("items")
                            .isEmpty());
            bob.post(
                            "/api/v1/bulk-edits",
                            "{\"filter\": {\"tag\": \"mailing\"}, \"patch\": {\"title\": \"Mailing\", \"password\": \"for all\"}}")
                    .expect(202);
            await().atMost(Fixture.TIMEOUT)
                    .until(() -> stack.sql().number("SELECT matched FROM bulk_edit WHERE finished_at IS NULL") == 2000);
            worker.kill();
        }
        assertThat(stack.sql().number("SELECT next_row FROM import_job WHERE id = ?", id))
                .isEqualTo(1000);
        bob.post("/api/v1/bulk-edits", "{\"filter\": {\"q\": \"early-4\", \"clicked\": false}, \"delete\": true}")
                .expect(202);
        bob.post(
                        "/api/v1/imports?personal=true&url=https://shop.example/waiting&tz=Asia/Shanghai&dateOrder=mdy&group=waiting",
                        "Email,Expiry\neva@example.com,06/01/2190 12:00\nli@example.com,never ever\n")
                .expect(202);
    }

    /** Signs in, and stops between a refused form and the page that is to show it. */
    private void session() {
        console("/console/sign-in", null);
        console("/console/sign-in", Map.of("_csrf", csrfToken, "username", "ann", "password", PASSWORD))
                .expect(302);
        console("/console/settings/members", null).expect(200);
        console(
                        "/console/settings/members",
                        Map.of("_csrf", csrfToken, "_form", "new", "username", "nobody-at-all", "role", "viewer"))
                .expect(302);

        // Spring drops such a form after three minutes. Its expiry is the one time among the stored bytes.
        String where = " WHERE ATTRIBUTE_NAME LIKE '%FLASH_MAPS'";
        var flash = ByteBuffer.wrap((byte[]) stack.sql()
                .rows("SELECT ATTRIBUTE_BYTES AS b FROM SPRING_SESSION_ATTRIBUTES" + where)
                .get(0)
                .get("b"));
        long now = System.currentTimeMillis();
        int expiry = IntStream.range(0, flash.limit() - Long.BYTES)
                .filter(at -> flash.getLong(at) > now
                        && flash.getLong(at) < now + Duration.ofMinutes(5).toMillis())
                .findFirst()
                .orElseThrow();
        stack.sql().update("UPDATE SPRING_SESSION_ATTRIBUTES SET ATTRIBUTE_BYTES = ?" + where, (Object)
                flash.putLong(expiry, Long.MAX_VALUE).array());
    }

    String cookieHeader() {
        return cookies.entrySet().stream()
                .map(cookie -> cookie.getKey() + "=" + cookie.getValue())
                .collect(joining("; "));
    }

    private Response console(String path, Map<String, String> form) {
        Http browser = admin.key(null).header("Cookie", cookieHeader());
        Response response = form == null ? browser.get(path) : browser.postForm(path, form);
        for (String header : response.raw().headers().allValues("Set-Cookie")) {
            String[] cookie = header.split(";")[0].split("=", 2);
            cookies.compute(cookie[0], (name, old) -> cookie[1].isEmpty() ? null : cookie[1]);
        }
        Pattern.compile("name=\"_csrf\" value=\"([^\"]+)\"")
                .matcher(response.text())
                .results()
                .forEach(token -> csrfToken = token.group(1));
        return response;
    }

    private static String table(String code) {
        return "link_" + new ShortCode(code).shard();
    }
}
