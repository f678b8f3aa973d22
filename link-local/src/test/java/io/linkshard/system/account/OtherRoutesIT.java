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
    /** A route, a request to it about the owner's link CODE and tag TAG, and what each caller gets. KEY is the caller's. */
    private static final String TABLE = """
            ROUTE                          | REQUEST                          | stranger other viewer owner
            GET /.well-known/health        |                                  | 200 200 200 200
            GET /api/openapi.json          |                                  | 200 200 200 200
            GET /api/docs                  |                                  | 200 200 200 200
            GET /api/docs/                 |                                  | 200 200 200 200
            GET /api/docs/{name}           | GET /api/docs/start.js           | 200 200 200 200
            POST /internal/v1/resolve      |                                  | 401 401 401 401
            POST /internal/v1/changes      |                                  | 401 401 401 401
            POST /internal/v1/grants       |                                  | 401 401 401 401
            POST /internal/v1/block-checks |                                  | 401 401 401 401
            """;

    private static final List<String[]> ROWS =
            TABLE.lines().skip(1).map(line -> line.split(" *\\| *")).toList();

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
                .containsExactlyInAnyOrderElementsOf(
                        ROWS.stream().map(row -> row[0]).collect(Collectors.toSet()));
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
            String request =
                    (row[1].isEmpty() ? row[0] : row[1]).replace("CODE", code).replace("TAG", tag);
            List<Response> answers =
                    keys.stream().map(key -> send(request, key)).toList();

            assertThat(answers)
                    .as(row[0])
                    .map(answer -> Integer.toString(answer.status()))
                    .containsExactly(row[2].split(" +"));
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
