package io.linkshard.system.account;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Every route, by everybody. A new route needs a row here, and {@link SampleRequests} must know how to call it. */
@UsesShared
class PermissionsIT {
    /** Each asks about things of the owner's workspace. "Other" owns another one, and so does "admin". */
    private static final String TABLE = """
                                                                  stranger other viewer editor owner admin
            POST /register                                           403    403   403    403    403   403
            POST /sign-in                                            201    201   201    201    201   201
            GET /me                                                  401    200   200    200    200   200
            POST /me/password                                        401    204   204    204    204   204
            GET /workspace                                           401    200   200    200    200   200
            PATCH /workspace                                         401    200   403    403    200   200
            PUT /workspace/logo                                      401    204   403    403    204   204
            DELETE /workspace/logo                                   401    204   403    403    204   204
            GET /members                                             401    200   200    200    200   200
            POST /members                                            401    201   403    403    201   201
            PATCH /members/{username}                                401    404   403    403    200   404
            DELETE /members/{username}                               401    404   403    403    204   404
            GET /invitations                                         401    200   403    403    200   200
            POST /invitations                                        401    201   403    403    201   201
            DELETE /invitations/{id}                                 401    404   403    403    204   404
            GET /keys                                                401    200   403    403    200   200
            POST /keys                                               401    201   403    403    201   201
            PATCH /keys/{id}                                         401    404   403    403    200   200
            DELETE /keys/{id}                                        401    404   403    403    204   204
            GET /domains                                             401    200   200    200    200   200
            GET /usage                                               401    200   403    403    200   200
            GET /audit                                               401    200   403    403    200   200

            POST /create                                             401    201   403    201    201   201
            POST /batch                                              401    200   403    200    200   200
            GET /links                                               401    200   200    200    200   200
            POST /links                                              401    201   403    201    201   201
            GET /links/{code}                                        401    404   200    200    200   404
            PATCH /links/{code}                                      401    404   403    200    200   404
            DELETE /links/{code}                                     401    404   403    204    204   404
            POST /links/{code}/restore                               401    404   403    200    200   404
            GET /links/{code}/changes                                401    404   200    200    200   404
            GET /links/{code}/qr                                     401    404   200    200    200   404
            GET /links/{code}/stats                                  401    404   200    200    200   404
            GET /links/{code}/clicks                                 401    404   200    200    200   404
            GET /stats                                               401    200   200    200    200   200
            GET /stats/clicks                                        401    200   200    200    200   200
            GET /stats/campaign                                      401    200   200    200    200   200
            GET /shares                                              401    200   403    200    200   200
            POST /shares                                             401    201   403    201    201   201
            DELETE /shares/{id}                                      401    404   403    204    204   404
            PUT /links                                               401    201   403    201    201   201
            GET /tags                                                401    200   200    200    200   200
            PATCH /tags/{name}                                       401    404   403    202    202   404
            DELETE /tags/{name}                                      401    404   403    202    202   404
            GET /webhooks                                            401    200   403    403    200   200
            POST /webhooks                                           401    201   403    403    201   201
            GET /webhooks/{id}                                       401    404   403    403    200   404
            PATCH /webhooks/{id}                                     401    404   403    403    200   404
            DELETE /webhooks/{id}                                    401    404   403    403    204   404
            POST /webhooks/{id}/rotate-secret                        401    404   403    403    200   404
            POST /webhooks/{id}/test                                 401    404   403    403    202   404
            POST /webhooks/{id}/resend                               401    404   403    403    202   404
            GET /webhooks/{id}/deliveries                            401    404   403    403    200   404
            GET /webhooks/{id}/deliveries/{deliveryId}               401    404   403    403    200   404
            POST /webhooks/{id}/deliveries/{deliveryId}/resend       401    404   403    403    202   404

            GET /groups                                              401    200   200    200    200   200
            POST /groups                                             401    201   403    201    201   201
            GET /groups/{group}                                      401    404   200    200    200   404
            PATCH /groups/{group}                                    401    404   403    200    200   404
            DELETE /groups/{group}                                   401    404   403    204    204   404
            GET /reclassifications                                   401    200   200    200    200   200
            POST /reclassifications                                  401    202   403    202    202   202
            GET /reclassifications/{id}                              401    404   200    200    200   404
            GET /scanner-check                                       401    200   200    200    200   200
            PUT /scanner-check                                       401    200   403    403    200   200
            GET /bulk-edits                                          401    200   200    200    200   200
            POST /bulk-edits                                         401    202   403    202    202   202
            GET /bulk-edits/{id}                                     401    404   200    200    200   404
            POST /bulk-edits/{id}/cancel                             401    404   403    200    200   404
            POST /bulk-edits/{id}/undo                               401    404   403    202    202   404
            GET /imports                                             401    200   200    200    200   200
            POST /imports                                            401    202   403    202    202   202
            POST /imports/preview                                    401    200   403    200    200   200
            GET /imports/{id}                                        401    404   200    200    200   404
            GET /imports/{id}/result                                 401    404   403    200    200   404
            POST /imports/{id}/cancel                                401    404   403    200    200   404
            GET /exports/links                                       401    200   200    200    200   200
            DELETE /imports/{id}                                     401    404   403    204    204   404
            GET /conversions                                         401    200   200    200    200   200
            POST /conversions                                        401    404   403    201    201   404
            DELETE /conversions/{id}                                 401    404   403    204    204   404
            GET /exports/conversions                                 401    200   200    200    200   200
            GET /erasures                                            401    200   403    403    200   200
            POST /erasures                                           401    202   403    403    202   202
            GET /erasures/{id}                                       401    404   403    403    200   404
            GET /exports/qr-codes                                    401    200   200    200    200   200
            GET /exports/clicks                                      401    200   200    200    200   200

            GET /admin/users                                         401    403   403    403    403   200
            POST /admin/users                                        401    403   403    403    403   201
            GET /admin/users/{username}                              401    403   403    403    403   200
            PATCH /admin/users/{username}                            401    403   403    403    403   200
            POST /admin/users/{username}/password-reset              401    403   403    403    403   201
            DELETE /admin/users/{username}/second-factor             401    403   403    403    403   204
            GET /admin/workspaces/{workspaceId}/members              401    403   403    403    403   200
            GET /admin/workspaces                                    401    403   403    403    403   200
            POST /admin/workspaces                                   401    403   403    403    403   201
            PATCH /admin/workspaces/{workspaceId}                    401    403   403    403    403   200
            POST /admin/workspaces/{workspaceId}/members             401    403   403    403    403   201
            GET /admin/workspaces/{workspaceId}/keys                 401    403   403    403    403   200
            GET /admin/usage                                         401    403   403    403    403   200
            GET /admin/audit                                         401    403   403    403    403   200
            GET /admin/domains                                       401    403   403    403    403   200
            POST /admin/domains                                      401    403   403    403    403   201
            PATCH /admin/domains/{host}                              401    403   403    403    403   200
            PUT /admin/domains/{host}/workspaces/{workspaceId}       401    403   403    403    403   200
            DELETE /admin/domains/{host}/workspaces/{workspaceId}    401    403   403    403    403   200
            GET /admin/links/{code}                                  401    403   403    403    403   200
            GET /admin/bans/links                                    401    403   403    403    403   200
            POST /admin/bans/links                                   401    403   403    403    403   201
            DELETE /admin/bans/links/{code}                          401    403   403    403    403   204
            GET /admin/bans/users                                    401    403   403    403    403   200
            POST /admin/bans/users                                   401    403   403    403    403   201
            DELETE /admin/bans/users/{username}                      401    403   403    403    403   204
            GET /admin/blocked-hosts                                 401    403   403    403    403   200
            POST /admin/blocked-hosts                                401    403   403    403    403   201
            DELETE /admin/blocked-hosts/{host}                       401    403   403    403    403   204
            GET /admin/allowed-hosts                                 401    403   403    403    403   200
            POST /admin/allowed-hosts                                401    403   403    403    403   201
            DELETE /admin/allowed-hosts/{host}                       401    403   403    403    403   204
            GET /admin/jobs                                          401    403   403    403    403   200
            POST /admin/jobs/{name}/run                              401    403   403    403    403   202
            """;

    private static final List<String> CALLERS =
            List.of(TABLE.lines().findFirst().orElseThrow().strip().split(" +"));
    private static final Map<String, List<Integer>> ROWS = TABLE.lines()
            .skip(1)
            .filter(line -> !line.isBlank())
            .map(line -> line.split(" +"))
            .collect(Collectors.toMap(
                    cells -> cells[0] + " " + cells[1],
                    cells -> Stream.of(cells).skip(2).map(Integer::valueOf).toList()));

    private final TestStack stack = TestStack.shared();
    private final List<Route> routes = Route.all(stack);

    @Test
    void theTableHasEveryRouteAndNoOther() {
        assertThat(ROWS.keySet())
                .containsExactlyInAnyOrderElementsOf(
                        routes.stream().map(Route::name).toList());
    }

    @TestFactory
    Stream<DynamicTest> eachCallerGetsTheirAnswerAndItIsAsDescribed() {
        SampleRequests samples = new SampleRequests(stack);
        Map<String, Http> clients = callers(samples);
        return routes.stream()
                .filter(route -> ROWS.containsKey(route.name()))
                .map(route -> DynamicTest.dynamicTest(route.name(), () -> {
                    try {
                        // A new password ends the sign-ins that the viewer and the editor work with.
                        check(route, samples, route.name().equals("POST /me/password") ? callers(samples) : clients);
                    } finally {
                        samples.settle(route);
                    }
                }));
    }

    @Test
    void listsShowNothingOfAnotherWorkspace() {
        ApiAccount ann = ApiAccount.create(stack);
        String mark = ApiAccount.unique("mark");
        String code = ann.api().shorten("https://example.com/" + mark, "group", mark);
        ann.newKey("name", mark);
        ann.api()
                .post("/api/v1/bulk-edits", Map.of("filter", Map.of("tag", mark), "patch", Map.of("title", mark)))
                .expect(202);
        stack.visitor().get("/" + code).expect(302);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> ann.api().link(code).path("clicks").asInt() == 1);

        Http other = ApiAccount.create(stack).api();
        assertThat(routes)
                .filteredOn(route -> route.name().matches("GET (?!/admin)[^{]*"))
                .hasSizeGreaterThan(10)
                .allSatisfy(
                        route -> assertThat(other.get(route.path()).expect(200).text())
                                .doesNotContain(mark, code, ann.username()));
        assertThat(other.get("/api/v1/stats").json().path("clicks").asInt()).isZero();
    }

    @Test
    void theInternalApiIsClosedWithoutItsSecret() {
        for (String path : List.of(
                "/internal/v1/resolve",
                "/internal/v1/changes",
                "/internal/v1/grants",
                "/internal/v1/grant-batches",
                "/internal/v1/block-checks")) {
            stack.api().key(null).post(path, Map.of()).expect(401);
            stack.api().post(path, Map.of()).expect(401);
            stack.api()
                    .header("X-Link-Secret", "x".repeat(40))
                    .post(path, Map.of())
                    .expect(401);
        }
    }

    private Map<String, Http> callers(SampleRequests samples) {
        ApiAccount administrator = ApiAccount.create(stack);
        stack.api()
                .patch("/api/v1/admin/users/" + administrator.username(), Map.of("admin", true))
                .expect(200);
        return Map.of(
                "stranger", stack.api().key(null),
                "other", ApiAccount.create(stack).api(),
                "viewer", ApiAccount.create(stack).join(samples.owner, "viewer"),
                "editor", ApiAccount.create(stack).join(samples.owner, "editor"),
                "owner", samples.owner.api(),
                "admin", administrator.api());
    }

    private static void check(Route route, SampleRequests samples, Map<String, Http> clients) {
        UnsentRequest call = null;
        for (int i = 0; i < CALLERS.size(); i++) {
            call = call == null ? samples.of(route) : call;
            Response answer = call.sendAs(clients.get(CALLERS.get(i)));
            assertThat(answer.status())
                    .as("%s: %s", CALLERS.get(i), answer)
                    .isEqualTo(ROWS.get(route.name()).get(i));
            if (answer.status() >= 400) {
                assertThat(answer.header("Content-Type")).startsWith("application/problem+json");
                continue;
            }
            assertThat(route.departures(answer))
                    .as("Not in the description: %s", answer)
                    .isEmpty();
            if (!route.method().equals("GET")) {
                call = null;
            }
        }
    }
}
