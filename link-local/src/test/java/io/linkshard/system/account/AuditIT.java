package io.linkshard.system.account;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import io.linkshard.system.imports.Importer;
import java.util.Map;
import org.junit.jupiter.api.Test;

@UsesShared
class AuditIT {
    private final TestStack stack = TestStack.shared();
    private final ApiAccount ann = ApiAccount.create(stack);
    private final Http api = ann.api();

    @Test
    void deletionsBulkEditsAndExportsAreRecordedWithoutPeoplesData() {
        String code = api.shorten("https://example.com/1", "externalId", "customer-17");
        api.shorten("https://example.com/2", "externalId", "customer-17");
        api.delete("/api/v1/links/" + code).expect(204);
        api.post("/api/v1/links/" + code + "/restore", null).expect(200);
        api.post(
                        "/api/v1/bulk-edits",
                        Map.of(
                                "filter",
                                Map.of("externalId", "customer-17"),
                                "patch",
                                Map.of("password", "open sesame")))
                .expect(202);
        api.get("/api/v1/exports/links?externalId=customer-17&format=xlsx").expect(200);
        api.get("/api/v1/exports/clicks").expect(200);
        api.get("/api/v1/exports/links?status=none").expect(400);

        Response log = api.get("/api/v1/audit?actor=" + ann.username()).expect(200);

        assertThat(log.json().findValuesAsString("action"))
                .startsWith(
                        "export.downloaded", "export.downloaded", "bulk_edit.started", "link.restored", "link.deleted");
        assertThat(log.text())
                .contains("\"target\":\"" + code, "externalId", "password")
                .doesNotContain("customer-17", "sesame");
        assertThat(Importer.rows(
                        api.get("/api/v1/audit?action=link.deleted&format=csv").expect(200)))
                .map(row -> row.get("actor") + " " + row.get("target"))
                .containsExactly(ann.username() + " " + code);
    }

    @Test
    void bansAreRecordedForAdministratorsAlone() {
        String code = api.shorten("https://example.com/1");
        stack.api().post("/api/v1/admin/bans/links", Map.of("link", code)).expect(201);
        stack.api().delete("/api/v1/admin/bans/links/" + code).expect(204);

        assertThat(stack.api().get("/api/v1/admin/audit?target=" + code).json().findValuesAsString("action"))
                .containsExactly("link.unbanned", "link.banned");
        assertThat(api.get("/api/v1/audit?target=" + code).json().path("items")).isEmpty();
    }
}
