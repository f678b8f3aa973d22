package io.linkshard.system.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConsoleBrandingIT extends InChromium {

    @Test
    void aLinkWithASlashGetsACardThatALaterEditKeeps() {
        String code = account.api().shorten("https://example.com/", "code", UUID.randomUUID() + "/q&a+🎉");
        browser.open("/console/links");
        browser.follow("li.link a[href*='%2F']");
        browser.follow("main a[href$='/edit']");
        browser.click("#preview summary");
        browser.type("[name='preview.title']", "Spring sale");
        browser.screenshot("preview-card");
        browser.enter("[name='preview.imageUrl']", "example.com/card.png");
        assertThat(browser.text("main")).contains("Spring sale · https://example.com/card.png");

        browser.follow("main a[href$='/edit']");
        browser.enter("[name='preview.description']", "Half price");

        assertThat(account.api().link(code).path("preview").valueStream().map(part -> part.asString()))
                .containsExactly("Spring sale", "Half price", "https://example.com/card.png");
    }

    @Test
    void aQrCodeTracksAndTakesColoursAndTheLogo(@TempDir Path folder) throws IOException {
        String code = account.api().shorten("https://example.com/");
        Path logo = folder.resolve("logo.png");
        ImageIO.write(new BufferedImage(64, 64, BufferedImage.TYPE_INT_RGB), "png", logo.toFile());
        browser.open("/console/settings/workspace");
        browser.leaving(() -> browser.find("#logo-file").sendKeys(logo.toString()));
        browser.find("#logo img");
        browser.screenshot("logo");

        browser.open("/console/links/" + code);
        browser.click("[data-qr]");
        colour("#ffff00");
        browser.eventually(() -> assertThat(browser.text("#qr .alert")).contains("much darker"));
        colour("#1d4ed8");
        browser.click("#qr [data-style=logo]");
        browser.screenshot("qr-styled");

        String same = "/api/v1/links/" + code + "/qr?format=svg&color=1d4ed8&logo=true&track=true";
        assertThat(browser.download("#qr [data-format=svg]"))
                .isEqualTo(account.api().get(same).expect(200).text());

        browser.open("/console/links");
        browser.click("#export summary");
        browser.click("[data-qr-zip]");
        assertThat(browser.download("#qr [data-format=svg]")).startsWith("PK").contains(code + ".svg");
        assertThat(browser.value("#qr [data-style=color]")).isEqualTo("#1d4ed8");
    }

    @Test
    void anAdministratorPastesAnAppLinksFile() {
        String host = "c" + UUID.randomUUID() + ".example";
        long id = stack.api()
                .post("/api/v1/admin/domains", Map.of("host", host))
                .expect(201)
                .json()
                .path("id")
                .asLong();
        signOut();
        browser.signIn(ConsoleAccount.admin(stack));
        browser.open("/console/admin/domains?cursor=" + (id - 1));
        String dialog = "#options" + id;

        browser.click("[data-open=options" + id + "]");
        browser.click(dialog + " [name=ignoreCase]");
        browser.type(dialog + " [name=assetLinks]", "[{}]");
        browser.follow(dialog + " .primary");
        assertThat(browser.text(dialog + " .fault")).contains("[0].relation");
        browser.screenshot("app-links");
        browser.type(dialog + " [name=assetLinks]", "[{\"include\": \"https://example.com/a.json\"}]");
        browser.follow(dialog + " .primary");

        assertThat(browser.find(dialog + " [name=ignoreCase]").isSelected()).isTrue();
        browser.eventually(() -> stack.visitor()
                .header("Host", host)
                .get("/.well-known/assetlinks.json")
                .expect(200));
    }

    private void colour(String hex) {
        browser.script(
                "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('change', {bubbles: true}))",
                browser.find("#qr [data-style=color]"),
                hex);
    }
}
