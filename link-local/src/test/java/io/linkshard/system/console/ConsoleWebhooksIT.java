package io.linkshard.system.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.webhook.Receiver;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ConsoleWebhooksIT extends InChromium {
    @Test
    void anOwnerMakesAWebhookTestsItReadsTheAnswerAndSendsAgain() {
        try (Receiver receiver = new Receiver()) {
            browser.open("/console/settings/webhooks");
            browser.click("[data-open=new]");
            browser.type("#new [name=url]", "crm.example");
            browser.click("#new label:has([value='link.created'])");
            browser.follow("#new .primary");
            assertThat(browser.text("#new .fault")).contains("must be an http or https URL");
            browser.screenshot("webhook-form");
            browser.enter("#new [name=url]", receiver.url());
            receiver.secret(browser.text("#secret"));
            browser.screenshot("webhooks");
            browser.reload();
            assertThat(browser.count("#secret")).isZero();
            assertThat(browser.count("tbody tr")).isOne();

            receiver.answer(500, "<b>No such lead</b>");
            browser.follow("tbody a");
            String page = browser.url();
            browser.follow("#test");
            browser.eventually(() -> assertThat(browser.text("#answer")).isEqualTo("<b>No such lead</b>"));
            browser.screenshot("webhook-delivery");
            receiver.answer(200, "ok");
            browser.follow("#resend");
            browser.eventually(() -> assertThat(browser.text("#outcome")).isEqualTo("200"));

            account.api().shorten("https://example.com/");
            receiver.await("link.created", 1);
            browser.open(page);
            assertThat(browser.text("#deliveries")).contains("link.created", "webhook.test", "Delivered");
            browser.screenshot("webhook");

            browser.click("[data-open=edit]");
            browser.enter("#edit [name=batchSize]", "500");
            JsonNode edited = account.api().get("/api/v1/webhooks").json().at("/items/0");
            assertThat(edited.path("batchSize").asInt()).isEqualTo(500);
            assertThat(edited.path("events")).hasSize(2);
            assertThat(edited.path("enabled").asBoolean()).isTrue();

            browser.click("#rotate");
            browser.follow("#confirm [value=yes]");
            assertThat(browser.text("#secret")).startsWith("whsec_");
            browser.follow("#switch");
            assertThat(browser.text(".alert.note")).contains("This webhook is off");
            browser.click("#delete");
            browser.follow("#confirm [value=yes]");
            assertThat(browser.text(".empty")).contains("No webhooks yet");
        }
    }
}
