package io.linkshard.create.analytics.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeaderValuesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://www.Example.com:8443/a?b=c#d | example.com
            https://t.co                         | t.co
            https://user:secret@example.org./x   | example.org
            android-app://com.google.android.gm/ | com.google.android.gm
            example.com/go?to=https://other.org  | example.com
            http://localhost:3000/               | localhost
            http://203.0.113.77/page             | 203.0.113.0
            http://[2001:db8:1:2::7]:80/         | 2001:db8:1::
            https://<script>alert(1)</script>    | ''
            about:blank                          | ''
            https://                             | ''
            ''                                   | ''
            """)
    void aReferrerIsCountedByItsHost(String referrer, String host) {
        assertThat(HeaderValues.referrerHost(referrer)).isEqualTo(host);
    }

    @ParameterizedTest
    @CsvSource({"pt-br,pt", "zh-hans-cn,zh", "fil,fil", "en_us,en", "*,''", "english,''", "e1,''"})
    void aLanguageIsCountedWithoutItsRegion(String tag, String language) {
        assertThat(HeaderValues.language(tag)).isEqualTo(language);
    }
}
