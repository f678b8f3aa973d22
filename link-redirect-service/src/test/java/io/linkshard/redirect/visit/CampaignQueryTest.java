package io.linkshard.redirect.visit;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.click.Utm;
import org.junit.jupiter.api.Test;

class CampaignQueryTest {

    @Test
    void theFirstValueOfEachUtmParameterIsDecoded() {
        assertThat(QueryString.utm("https://a.example/?x=1&utm_source=news+letter&utm_source=b&utm_medium=%20sms"
                        + "&utm_campaign=%E6%98%A5&utm_term=100%&utm_content=a=b#utm_term=c"))
                .isEqualTo(new Utm("news letter", "sms", "春", "100%", "a=b"));
    }

    @Test
    void whatOnlyLooksLikeAUtmParameterIsNone() {
        assertThat(QueryString.utm("https://a.example/utm_source=a")).isNull();
        assertThat(QueryString.utm("https://a.example/#/page?utm_source=a")).isNull();
        assertThat(QueryString.utm("https://a.example/?my_utm_source=a&utm_id=1&utm_term=&utm_medium"))
                .isNull();
    }

    @Test
    void aLongValueIsCutBetweenCharacters() {
        assertThat(QueryString.utm("https://a.example/?utm_source=" + "%F0%9F%98%80".repeat(300)))
                .isEqualTo(new Utm("😀".repeat(Utm.MAX_LENGTH), null, null, null, null));
    }

    @Test
    void theMarkOfAScanIsSeenAndNeverForwarded() {
        assertThat(QueryString.isScan("_qr")).isTrue();
        assertThat(QueryString.isScan("a=1&_qr=")).isTrue();
        assertThat(QueryString.isScan("a=_qr&_qrs")).isFalse();
        assertThat(QueryString.forward("https://a.example/p", "_qr")).isEqualTo("https://a.example/p");
        assertThat(QueryString.forward("https://a.example/p", "_qr=1&a=2")).isEqualTo("https://a.example/p?a=2");
    }
}
