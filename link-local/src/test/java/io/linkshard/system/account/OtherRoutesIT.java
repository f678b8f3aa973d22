package io.linkshard.system.account;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/**
 * The routes that are neither in the OpenAPI description, which {@link PermissionsIT} walks, nor in the console, which
 * {@link ConsoleWalkIT} does. Together they cover all that the service has mapped, so a new route needs a row here.
 */
@UsesShared
class OtherRoutesIT {
    /** A route, what each caller gets, and a request about the owner's link CODE and tag TAG. KEY is the caller's. */
    private static final String TABLE = """
            ROUTE                                  | stranger other viewer owner | REQUEST
            GET /.well-known/health                | 200 200 200 200 |
            GET /api/openapi.json                  | 200 200 200 200 |
            GET /api/docs                          | 200 200 200 200 |
            GET /api/docs/                         | 200 200 200 200 |
            GET /api/docs/{name}                   | 200 200 200 200 | GET /api/docs/start.js
            POST /internal/v1/resolve              | 401 401 401 401 |
            POST /internal/v1/changes              | 401 401 401 401 |
            POST /internal/v1/grants               | 401 401 401 401 |
            POST /internal/v1/grant-batches        | 401 401 401 401 |
            POST /internal/v1/block-checks         | 401 401 401 401 |
            GET REST/health                        | 200 200 200 200 |
            GET /api/shlink/rest/health            | 200 200 200 200 |
            GET REST/domains                       | 401 200 200 200 |
            GET REST/domains/{domain}/visits       | 401 200 200 200 | GET REST/domains/DEFAULT/visits
            GET REST/visits                        | 401 200 200 200 |
            GET REST/visits/non-orphan             | 401 200 200 200 |
            GET REST/mercure-info                  | 401 501 501 501 |
            GET REST/short-urls                    | 401 200 200 200 |
            POST REST/short-urls                   | 401 200 403 200 | POST REST/short-urls {"longUrl": "https://example.com/"}
            GET REST/short-urls/shorten            | 401 200 403 200 | GET REST/short-urls/shorten?apiKey=KEY&longUrl=https://example.com/
            GET REST/short-urls/{first}/{*rest}    | 401 404 200 200 | GET REST/short-urls/CODE
            GET REST/short-urls/{first}/{*rest}    | 401 404 200 200 | GET REST/short-urls/CODE/visits
            PATCH REST/short-urls/{first}/{*rest}  | 401 404 403 200 | PATCH REST/short-urls/CODE {"title": "New"}
            PUT REST/short-urls/{first}/{*rest}    | 401 404 403 200 | PUT REST/short-urls/CODE {"title": "New"}
            DELETE REST/short-urls/{first}/{*rest} | 401 404 403 204 | DELETE REST/short-urls/CODE
            GET REST/tags                          | 401 200 200 200 |
            GET REST/tags/stats                    | 401 200 200 200 |
            GET REST/tags/{tag}/visits             | 401 404 200 200 | GET REST/tags/TAG/visits
            PUT REST/tags                          | 401 404 403 204 | PUT REST/tags {"oldName": "TAG", "newName": "TAG"}
            DELETE REST/tags                       | 401 204 403 204 | DELETE REST/tags?tags%5B%5D=unused
            ANY /api/shlink/**                     | 404 404 404 404 | GET REST/unknown
            GET /api/yourls                        | 403 404 200 200 | GET /api/yourls?signature=KEY&action=expand&shorturl=CODE
            POST /api/yourls                       | 403 200 403 200 | POST /api/yourls?signature=KEY&action=shorturl&url=https://example.com/TAG
            GET /api/yourls/yourls-api.php         | 403 200 200 200 | GET /api/yourls/yourls-api.php?signature=KEY&action=stats&filter=last&limit=9
            POST /api/yourls/yourls-api.php        | 403 404 200 200 | POST /api/yourls/yourls-api.php?signature=KEY&action=url-stats&shorturl=CODE
            """;

    private static final List<String[]> ROWS =
            TABLE.lines().skip(1).map(line -> line.split(" *\\| *", -1)).toList();

    private final TestStack stack = TestStack.shared();

    @Test
    void noMappedRouteIsLeftOut() {
        List<String> described = Route.all(stack).stream()
                .map(route -> route.method() + " " + route.path())
                .toList();
        assertThat(MappedRoute.all(stack).stream()
                        .filter(route -> !route.inConsole())
                        .map(MappedRoute::toString)
                        .filter(route -> !described.contains(route)))
                .containsExactlyInAnyOrderElementsOf(ROWS.stream()
                        .map(row -> row[0].replace("REST", "/api/shlink/rest/v{version:[123]}"))
                        .collect(Collectors.toSet()));
    }

    @Test
    void eachCallerGetsTheirAnswerAndOutsidersSeeNothing() {
        ApiAccount owner = ApiAccount.create(stack);
        List<String> keys =
                List.of("", keyOf(ApiAccount.create(stack), "owner"), keyOf(owner, "viewer"), keyOf(owner, "owner"));
        String secret = ApiAccount.unique("private");
        assertThat(ROWS).allSatisfy(row -> {
            String tag = ApiAccount.unique("t");
            String code =
                    owner.api().shorten("https://example.com/" + secret + "/" + tag, "tags", List.of(tag, secret));
            String request = (row[2].isEmpty() ? row[0] : row[2])
                    .replace("REST", "/api/shlink/rest/v3")
                    .replace("CODE", code)
                    .replace("TAG", tag);
            List<Response> answers =
                    keys.stream().map(key -> send(request, key)).toList();

            assertThat(answers)
                    .as(row[0])
                    .map(answer -> Integer.toString(answer.status()))
                    .containsExactly(row[1].split(" +"));
            assertThat(answers.get(0).text() + answers.get(1).text()).as(row[0]).doesNotContain(secret);
        });
    }

    private Response send(String request, String key) {
        String[] parts = request.replace("KEY", key).split(" ", 3);
        Http client = stack.api().key(key.isEmpty() || request.contains("KEY") ? null : key);
        return client.send(parts[0], parts[1], parts.length > 2 ? parts[2] : null);
    }

    private static String keyOf(ApiAccount account, String role) {
        return account.newKey("role", role).path("apiKey").asString();
    }
}
