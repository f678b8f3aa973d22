package io.linkshard.create.link.edit;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.link.ErasedId;
import java.util.List;
import org.junit.jupiter.api.Test;

class LinkEraserTest {
    private final ErasedId ann = new ErasedId("ann-1");

    @Test
    void aDestinationKeepsItsSiteAndItsCampaignAndNothingElse() {
        assertThat(LinkEraser.siteOf(
                        "https://shop.example:8443/u/ann?city=Bonn&utm_source=sms&utm_content=Ann&utm_campaign=may#ann",
                        ann))
                .isEqualTo("https://shop.example:8443/?utm_source=sms&utm_campaign=may");
        assertThat(LinkEraser.siteOf("https://shop.example/?utm_source=ann-1", ann))
                .isEqualTo("https://shop.example/");
    }

    @Test
    void aDestinationThatIsThePersonLeadsNowhere() {
        assertThat(List.of(
                        "tel:+4915112345678",
                        "mailto:ann@example.com",
                        "https://ann-1.shop.example/",
                        "https://ann:secret@shop.example/"))
                .map(url -> LinkEraser.siteOf(url, ann))
                .containsOnly("https://erased.invalid/");
    }
}
