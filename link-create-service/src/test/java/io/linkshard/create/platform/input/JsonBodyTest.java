package io.linkshard.create.platform.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import java.io.ByteArrayInputStream;
import java.lang.reflect.Proxy;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class JsonBodyTest {
    private static final JsonBody.Limits LIMITS = new JsonBody.Limits(1024, 50, "links", 3);

    @Test
    void onlyTheNamedListOfTheOuterObjectIsCounted() {
        assertThat(read("{\"links\": [1, [1, 2, 3, 4], {\"links\": [1, 2, 3, 4]}], \"other\": [1, 2, 3, 4]}")
                        .path("links"))
                .hasSize(3);
    }

    @Test
    void anItemTooManyIsRefusedBeforeTheRestIsParsed() {
        assertThatThrownBy(() -> read("{\"links\": [{}, {}, {}, {} this is not JSON"))
                .hasMessage("links has more than the limit of 3 items");
    }

    @Test
    void aBodyOfUnknownLengthIsBoundedByBytesAndTokens() {
        assertThat(read("{}" + " ".repeat(1022))).isEmpty();
        assertThatThrownBy(() -> read("{}" + " ".repeat(1023)))
                .hasMessage("The body is larger than the limit of 1 KiB.");
        assertThatThrownBy(() -> read("{\"a\": [" + "1,".repeat(50) + "1]}"))
                .hasMessage("The body has more than the limit of 50 JSON tokens.");
    }

    @Test
    void whatIsNotOneJsonObjectIsRefusedWithItsCause() {
        assertThatThrownBy(() -> read("{\"a\": 1,\n\"a\": 2}"))
                .hasMessageStartingWith("body is not valid JSON at line 2");
        assertThatThrownBy(() -> read("{} {}")).hasMessageStartingWith("body is not valid JSON");
        assertThatThrownBy(() -> read("[]")).hasMessage("body must be a JSON object");
        assertThatThrownBy(() -> read("")).hasMessage("body must be a JSON object");
    }

    private static ObjectNode read(String body) {
        var bytes = new ByteArrayInputStream(body.getBytes(UTF_8));
        @SuppressWarnings("InputStreamSlowMultibyteRead")
        ServletInputStream stream = new ServletInputStream() {
            @Override
            public int read() {
                return bytes.read();
            }

            @Override
            public boolean isFinished() {
                return bytes.available() == 0;
            }

            @Override
            public boolean isReady() {
                return true;
            }

            @Override
            public void setReadListener(ReadListener listener) {
                throw new UnsupportedOperationException();
            }
        };
        Map<String, Object> answers = Map.of("getInputStream", stream, "getContentLengthLong", -1L);
        Object request = Proxy.newProxyInstance(
                JsonBodyTest.class.getClassLoader(),
                new Class<?>[] {HttpServletRequest.class},
                (proxy, method, arguments) -> answers.get(method.getName()));
        return JsonBody.read((HttpServletRequest) request, LIMITS);
    }
}
