package io.linkshard.system.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import io.linkshard.system.release.Fixture.Exchange;
import java.net.URI;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Asks a release about its {@link SampleData}. Reads come first, since visits and writes change what they say. */
final class AnswerRecorder {

    private final TestStack stack;
    private final SampleData data;
    private final Instant frozenAt;
    private final List<Exchange> exchanges = new ArrayList<>();

    AnswerRecorder(TestStack stack, SampleData data, Instant frozenAt) {
        this.stack = stack;
        this.data = data;
        this.frozenAt = frozenAt;
    }

    List<Exchange> record() {
        accounts();
        List<JsonNode> links = links();
        statistics();
        importsAndBulkEdits();
        console();
        visits(links);
        writes();
        return exchanges;
    }

    private void accounts() {
        for (String key : data.keys.keySet()) {
            get(key, "/me");
        }
        List.of("/workspace", "/members?limit=1", "/keys?limit=1", "/groups?limit=2", "/domains?limit=1")
                .forEach(path -> pages("ann", path));
        List.of("users?limit=2", "workspaces?limit=2", "domains", "bans/links", "bans/users", "blocked-hosts")
                .forEach(path -> pages("admin", "/admin/" + path));
    }

    private List<JsonNode> links() {
        List<JsonNode> links = pages("ann", "/links?limit=10");
        List.of(
                        "q=" + Http.encode("春季"),
                        "tag=print",
                        "group=default&clicked=true",
                        "status=expired",
                        "status=used_up",
                        "status=banned",
                        "url=https://shop.example/idle",
                        "externalId=wall",
                        "import=1",
                        "domain=" + SampleData.OTHER_DOMAIN)
                .forEach(filter -> pages("viewer", "/links?" + filter));
        List.of(
                        "edited",
                        "archived-idle",
                        "archived-expired",
                        "deleted",
                        "archived-deleted",
                        "erased",
                        "edited/qr?format=svg&size=64")
                .forEach(path -> get("ann", "/links/" + path));
        pages("ann", "/links/edited/changes?limit=1");
        pages("ann", "/links/banned/changes");
        pages("ann", "/links/archived-expired/changes");
        get("bob", "/links/edited");
        get("ann", "/exports/links");
        return links;
    }

    private void statistics() {
        LocalDate day = LocalDate.ofInstant(frozenAt, ZoneOffset.UTC);
        String days = "from=" + day.minusDays(1) + "&to=" + day.plusDays(1);
        for (String code : List.of("busy", "quiet", "split", "used-up", "expired", Http.encode("春天"))) {
            get("ann", "/links/" + code + "/stats?seriesVisitors=true&" + days);
        }
        get("ann", "/links/busy/stats?interval=hour&tz=Asia/Kathmandu&top=2&" + days);
        List.of("", "&group=spring", "&group=default", "&tag=sms")
                .forEach(scope -> get("ann", "/stats?" + days + scope));
        pages("ann", "/links/quiet/clicks?kind=all&limit=4&" + days);
        get("ann", "/exports/clicks?kind=all&tag=sms&" + days);
        get("ann", "/usage?from=" + YearMonth.from(day).minusMonths(1) + "&to=" + YearMonth.from(day));
    }

    private void importsAndBulkEdits() {
        for (String user : List.of("ann", "bob")) {
            for (JsonNode job : pages(user, "/imports?limit=1")) {
                get(user, "/imports/" + job.get("id"));
                get(user, "/imports/" + job.get("id") + "/result");
            }
            pages(user, "/bulk-edits?limit=1");
        }
        List.of("0", "1999", "2009").forEach(recipient -> pages("bob", "/links?externalId=" + recipient));
        pages("bob", "/links?q=early");
        pages("bob", "/links?externalId=eva@example.com");
        pages("bob", "/links/early-0/changes");
    }

    private void console() {
        String message = Request.toApi(
                        data.keys.get("ann"), "POST", "/api/v1/members", "{\"username\": \"nobody-at-all\"}")
                .send(stack)
                .json()
                .at("/errors/0/message")
                .asString();
        page("/console/settings/members", "value=\"nobody-at-all\"", message);
        page("/console/links?q=archived", "archived-idle", "archived-expired");
        page("/console/imports", "old.csv");
        ask(Request.toConsole(data.cookieHeader(), "/console/settings/members")
                .postForm("_form=new&username=dora&role=editor&_workspace=2&_csrf=" + Http.encode(data.csrfToken)));
        get("ann", "/members");
    }

    private void page(String path, String... texts) {
        JsonNode answer = ask(Request.toConsole(data.cookieHeader(), path).lookFor(texts));
        assertThat(answer.path("shows")).as("%s", answer).hasSize(texts.length).allMatch(JsonNode::booleanValue);
    }

    private void visits(List<JsonNode> links) {
        for (JsonNode link : links) {
            URI shortUrl = URI.create(link.get("shortUrl").asString());
            ask(Request.visit(shortUrl.getRawPath()).header("Host", shortUrl.getHost()));
        }
        List.of(
                        "deleted",
                        "archived-deleted",
                        "erased",
                        "by-banned-user",
                        "unknown",
                        "forward?a=2&b=3",
                        "limited",
                        "limited")
                .forEach(path -> ask(Request.visit("/" + path)));
        List.of("/", "/unknown").forEach(path -> ask(Request.visit(path).header("Host", SampleData.OTHER_DOMAIN)));
        ask(Request.visit("/busy+").lookFor("https://shop.example/busy"));
        ask(Request.visit("/confirm").postForm(""));
        ask(Request.visit("/locked").postForm("password=wrong"));
        ask(Request.visit("/locked").postForm("password=open+sesame"));
        ask(Request.visit("/early-0").postForm("password=for+all"));
        ask(Request.visit("/rules").header("User-Agent", SampleData.BROWSERS.get(1)));
        ask(Request.visit("/rules").header("X-Country", "SE").header("Accept-Language", "sv-SE"));
        for (int visitor = 0; visitor < 12; visitor++) {
            ask(Request.visit("/split").header("X-Forwarded-For", "198.51.100." + visitor));
        }
    }

    private void writes() {
        for (Request request : data.repeatable) {
            JsonNode answer = ask(request);
            if (request.path().contains("/imports")) {
                get("ann", "/imports/" + answer.at("/json/id") + "/result");
            }
        }
        SampleData.HASHED.forEach(link -> send("POST", "/links", link));
        send("POST", "/links", "{\"url\": \"https://shop.example/new\", \"tags\": [\"b\", \"a\"], \"enabled\": false}");
        send("POST", "/links", "{\"url\": \"https://shop.example/new\", \"strategy\": \"pool\"}");
        for (String code : List.of("deleted", "archived-deleted", "erased")) {
            send("POST", "/links", "{\"url\": \"https://shop.example/new\", \"code\": \"" + code + "\"}");
        }
        send("POST", "/links", "{\"url\": \"https://blocked.example/\", \"titel\": \"Oops\"}");
        send("PATCH", "/links/archived-expired", "{\"expiresAt\": null}");
        send("PATCH", "/links/edited", "{\"title\": \"Third\"}");
        get("ann", "/links/edited/changes");
        send(
                "POST",
                "/me/password",
                "{\"currentPassword\": \"" + SampleData.PASSWORD + "\", \"newPassword\": \"another password\"}");
        ask(Request.toConsole(data.cookieHeader(), "/console/account"));
    }

    private List<JsonNode> pages(String key, String path) {
        List<JsonNode> items = new ArrayList<>();
        for (String next = path; next != null; ) {
            JsonNode page = get(key, next).path("json");
            page.path("items").forEach(items::add);
            String cursor = page.path("nextCursor").stringValue(null);
            next = cursor == null ? null : path + "&cursor=" + Http.encode(cursor);
        }
        return items;
    }

    private JsonNode get(String key, String path) {
        return ask(Request.toApi(data.keys.getOrDefault(key, Fixture.ADMIN_KEY), "GET", "/api/v1" + path, null));
    }

    private void send(String method, String path, String body) {
        ask(Request.toApi(data.keys.get("ann"), method, "/api/v1" + path, body));
    }

    private JsonNode ask(Request request) {
        JsonNode answer = request.answer(stack, frozenAt);
        exchanges.add(new Exchange(request, answer));
        return answer;
    }
}
