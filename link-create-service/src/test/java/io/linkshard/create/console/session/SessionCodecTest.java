package io.linkshard.create.console.session;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.account.SignIn;
import io.linkshard.create.console.form.Form;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The bytes here were written by release 0.1.0. */
class SessionCodecTest {
    private static final byte[] SIGN_IN = Base64.getMimeDecoder().decode("""
            rO0ABXNyACJpby5saW5rc2hhcmQuY3JlYXRlLmFjY291bnQuU2lnbkluAAAAAAAAAAACAAJKAA9wYXNzd29yZFZlcnNpb25KAAZ1
            c2VySWR4cAAAAAAAAAADAAAAAAAAAAc=
            """);
    private static final byte[] REFUSED_FORM = Base64.getMimeDecoder().decode("""
            rO0ABXNyACBpby5saW5rc2hhcmQuY3JlYXRlLmNvbnNvbGUuRm9ybQAAAAAAAAABAgAGWgAGZmFpbGVkTAAGZmF1bHRzdAAPTGph
            dmEvdXRpbC9NYXA7TAAEbmFtZXQAEkxqYXZhL2xhbmcvU3RyaW5nO0wAB3Byb2JsZW1xAH4AAkwABXNob3dudAAPTGphdmEvdXRp
            bC9TZXQ7TAAGdmFsdWVzcQB+AAF4cAFzcgAXamF2YS51dGlsLkxpbmtlZEhhc2hNYXA0wE5cEGzA+wIAAVoAC2FjY2Vzc09yZGVy
            eHIAEWphdmEudXRpbC5IYXNoTWFwBQfawcMWYNEDAAJGAApsb2FkRmFjdG9ySQAJdGhyZXNob2xkeHA/QAAAAAAADHcIAAAAEAAA
            AAF0AARuYW1ldAAIaXMgdGFrZW54AHQAA25ld3BzcgARamF2YS51dGlsLkhhc2hTZXS6RIWVlri3NAMAAHhwdwwAAAAQP0AAAAAA
            AAB4c3EAfgAFP0AAAAAAAAx3CAAAABAAAAABcQB+AAhzcgARamF2YS51dGlsLkNvbGxTZXJXjqu2OhuoEQMAAUkAA3RhZ3hwAAAA
            AXcEAAAAAXQABlNwcmluZ3h4AA==
            """);

    @Test
    void aSignInIsReadAndWrittenAsReleased() {
        assertThat(SessionCodec.decode(SIGN_IN)).isEqualTo(new SignIn(7, 3));
        assertThat(SessionCodec.encode(new SignIn(7, 3))).isEqualTo(SIGN_IN);
    }

    @Test
    void aRefusedFormIsReadAndWrittenAsReleased() {
        Form form = (Form) SessionCodec.decode(REFUSED_FORM);

        // The class's name, version and fields come first. A collection's capacity, which follows, may differ.
        int description = new String(REFUSED_FORM, ISO_8859_1).indexOf("java.util.LinkedHashMap");
        assertThat(SessionCodec.encode(form)).startsWith(Arrays.copyOf(REFUSED_FORM, description));
        assertThat(form.failed()).isTrue();
        assertThat(form.value("name")).isEqualTo("Spring");
        assertThat(form.error("name")).isEqualTo("is taken");
    }

    @Test
    void aClassNameThatAUserTypedStaysAsItIs() {
        for (String typed : List.of("io.linkshard.create.console.Form", Form.class.getName())) {
            Form stored = (Form) SessionCodec.decode(SessionCodec.encode(new Form("new").with("name", typed)));

            assertThat(stored.value("name")).isEqualTo(typed);
        }
    }
}
