package io.linkshard.create.link.bulk;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.ReleasedJson;
import io.linkshard.create.link.LinkStatus;
import org.junit.jupiter.api.Test;

/** {@code bulk_edit.task}, as release 0.1.0 wrote it. A filter that lost a field would match too many links. */
class ReleasedBulkEditTest {

    @Test
    void anEditKeepsItsFilterAndItsPatch() {
        BulkEditTask task = ReleasedJson.readAndRewrite("""
                {"filter":{"workspaceId":3,"words":["early"],"url":"https://shop.example/","groupIds":[4],"tag":"mailing",
                "status":"SCHEDULED","importId":5,"clicked":false,"domainId":0,"externalId":"7"},
                "patch":{"title":"Mailing","expiresAt":null,"password":"hashed"},"passwordHash":"{bcrypt}x",
                "by":{"userId":3,"keyId":3,"channel":"bulk","device":"program","address":"127.0.0.0"}}""", BulkEditTask.class);

        assertThat(task.filter().status()).isEqualTo(LinkStatus.SCHEDULED);
    }

    @Test
    void aDeleteHasNoPatch() {
        BulkEditTask task = ReleasedJson.readAndRewrite("""
                {"filter":{"workspaceId":3,"words":["early-4"],"clicked":false},
                "by":{"userId":3,"keyId":3,"channel":"bulk","device":"program","address":"127.0.0.0"}}""", BulkEditTask.class);

        assertThat(task.patch()).isNull();
    }
}
