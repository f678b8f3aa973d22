package io.linkshard.system.account;

import static io.linkshard.system.account.ApiAnswers.awaitStatus;
import static io.linkshard.system.account.ApiAnswers.faultyFields;
import static io.linkshard.system.account.ApiAnswers.listed;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@UsesShared
class DomainsIT {
    private static final String DOMAINS = "/api/v1/admin/domains";

    private final TestStack stack = TestStack.shared();
    private final Http admin = stack.api();
    private final ApiAccount ann = ApiAccount.create(stack);
    private final String host = ApiAccount.unique("go") + ".example";
    private final String grant = DOMAINS + "/" + host + "/workspaces/" + ann.workspaceId();
    private final Http visitor = stack.visitor().header("Host", host);

    @Test
    void aDomainIsACodeSpaceOfItsOwnFromItsFirstLink() {
        String code = ann.api().shorten("https://example.com/default", "code", ApiAccount.unique("c"));
        admin.post(DOMAINS, Map.of("host", host.toUpperCase(Locale.ROOT))).expect(201);
        Map<String, String> link = Map.of("url", "https://example.com/own", "code", code, "domain", host);
        assertThat(faultyFields(ann.api().post("/api/v1/links", link))).containsExactly("domain");
        assertThat(listed(ann.api(), "/api/v1/domains", "host")).hasSize(1);

        admin.put(grant, null).expect(200);
        assertThat(ann.api()
                        .post("/api/v1/links", link)
                        .expect(201)
                        .json()
                        .path("shortUrl")
                        .asString())
                .isEqualTo("https://" + host + "/" + code);
        assertThat(visitor.get("/" + code).location()).isEqualTo("https://example.com/own");
        assertThat(stack.visitor().get("/" + code).location()).isEqualTo("https://example.com/default");
        assertThat(listed(ann.api(), "/api/v1/domains", "host")).hasSize(2).endsWith(host);
        assertThat(faultyFields(ann.api().post("/api/v1/links", Map.of("url", "https://" + host + "/" + code))))
                .containsExactly("url");
        admin.post(DOMAINS, Map.of("host", host)).expect(409);
    }

    @Test
    void linksOutliveRetirementAndTheGrant() {
        admin.post(DOMAINS, Map.of("host", host)).expect(201);
        admin.put(grant, null).expect(200);
        String code = ann.api().shorten("https://example.com/poster", "domain", host);
        Map<String, String> another = Map.of("url", "https://example.com/another", "domain", host);

        admin.patch(DOMAINS + "/" + host, Map.of("retired", true)).expect(200);
        assertThat(faultyFields(ann.api().post("/api/v1/links", another))).containsExactly("domain");
        admin.patch(DOMAINS + "/" + host, Map.of("retired", false)).expect(200);
        admin.delete(grant).expect(200);
        assertThat(faultyFields(ann.api().post("/api/v1/links", another))).containsExactly("domain");

        assertThat(visitor.get("/" + code).location()).isEqualTo("https://example.com/poster");
        ann.api()
                .patch("/api/v1/links/" + code + "?domain=" + host, Map.of("title", "Still ours"))
                .expect(200);
    }

    @Test
    void aDomainHasItsOwnRootAndNotFoundRedirects() {

        assertThat(faultyFields(admin.post(DOMAINS, Map.of("host", host + "/path"))))
                .containsExactly("host");
        admin.post(DOMAINS, Map.of("host", host, "rootUrl", "example.com/home", "notFoundUrl", "example.com/lost"))
                .expect(201);
        assertThat(awaitStatus(visitor, "/", 302).location()).isEqualTo("https://example.com/home");
        assertThat(visitor.get("/nothing").location()).isEqualTo("https://example.com/lost");

        JsonNode changed = admin.patch(DOMAINS + "/" + host, Http.fields("notFoundUrl", null))
                .expect(200)
                .json();
        assertThat(changed.path("rootUrl").asString()).isEqualTo("https://example.com/home");
        awaitStatus(visitor, "/nothing", 404);
    }
}
