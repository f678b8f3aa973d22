package io.linkshard.redirect.visit;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.code.ShortCode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequestTargetTest {
    @ParameterizedTest
    @CsvSource({
        "/abc,abc,false,''",
        "/a.b-_.,a.b-_,false,''",
        "/abc+,abc,true,''",
        "/abc%2B).,abc,true,''",
        "/a+b+,a+b,true,''",
        "/abc?x=1+?#y,abc,false,x=1+?",
        "/abc#?x,abc,false,''",
        "/abc&x=1&y=2?z,abc,false,x=1&y=2&z",
        "/abc&amp;x=1,abc,false,x=1",
        "http://go.example/abc?x,abc,false,x",
        "/%E0%A4%95%E0%A4%BF,कि,false,''"
    })
    void findsTheCodeAmongWhatIsGluedToIt(String target, String code, boolean preview, String query) {
        assertThat(TargetReader.of(target).targets())
                .singleElement()
                .extracting(parsed -> parsed.code().value(), RequestTarget::preview, RequestTarget::query)
                .containsExactly(code, preview, query);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/abc%ff", "/?abc", "*", "//", "/api/v1", "/.well-known/x"})
    void someTargetsCanMeanNoLink(String target) {
        assertThat(TargetReader.of(target).targets()).isEmpty();
    }

    @Test
    void aLongPathCostsFewLookUps() {
        assertThat(TargetReader.of("/a".repeat(8000)).targets()).hasSize(ShortCode.MAX_SEGMENTS);
    }

    @ParameterizedTest
    @CsvSource({
        "https://a.example/,x=1&x=2&y,https://a.example/?x=1&x=2&y",
        "https://a.example/?,x=1,https://a.example/?x=1",
        "https://a.example/#f?x=0,x=1,https://a.example/?x=1#f?x=0",
        "https://a.example/?id=7,%69d=8&&z=%2f,https://a.example/?id=7&z=%2f",
        "https://a.example/?id=7,id=8,https://a.example/?id=7"
    })
    void forwardsTheQueryAsSentAndTheLinksOwnValueStays(String destination, String query, String location) {
        assertThat(QueryString.forward(destination, query)).isEqualTo(location);
    }

    @Property(seed = "7", tries = 3000)
    void noTargetBreaksTheLocationHeader(
            @ForAll
                    @StringLength(max = 24)
                    @CharRange(to = 0xff)
                    @Chars({'%', '&', '=', '#', '?', '/', '+', 'a', '\r', '\n'})
                    String bytes) {
        TargetReader target = TargetReader.of("/" + bytes);

        assertThat(QueryString.forward(
                        "https://a.example/?k=v#f",
                        target.query() + TargetReader.of("/a?" + bytes).query()))
                .matches("https://a\\.example/\\?k=v(&[!$-;=?-~]+)?#f");
    }
}
