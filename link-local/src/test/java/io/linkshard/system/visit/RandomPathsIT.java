package io.linkshard.system.visit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.code.ShortCode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Codes made of few pieces, so that many are the start of another, and paths that come close to them. */
class RandomPathsIT extends OnSharedStack {
    private static final List<String> PIECES =
            List.of("a", "b", "A", "7", "/", "/", "+", "&", ".", "-", "é", "码", "🎉");
    private static final List<String> GLUE = List.of("。点击", "，谢谢", "%20and", "&utm_source=x", ").", "?x=1");
    private static final List<String> JUNK =
            List.of("/..", "/%2e%2e", "/x", "//e.example", "\\", "@", "%", "%ff", "%0a", "%2F", "|", "=", "%20");

    private final Random random = new Random(Long.getLong("seed", 20));
    private final String prefix = UUID.randomUUID().toString().substring(0, 8);
    private final List<Made> links = new ArrayList<>();

    private record Made(String code, boolean forwards, String url) {}

    @Test
    void bothServersAnswerAlikeAndNoVisitReachesAWrongLink() throws IOException {
        while (links.size() < 60) {
            String code = (links.isEmpty() || random.nextBoolean()
                            ? prefix
                            : pick(links).code())
                    + pieces(PIECES, 1 + random.nextInt(2));
            if (ShortCode.parseOrNull(code) != null
                    && links.stream().noneMatch(link -> link.code().equals(code))) {
                Made link = new Made(code, random.nextBoolean(), url + "/" + links.size() + "/in");
                api.shorten(link.url(), "code", code, "forwardPath", link.forwards());
                links.add(link);
            }
        }
        List<String> paths = new ArrayList<>();
        for (int i = 0; i < 1500; i++) {
            paths.add(pick(links).code()
                    + pieces(PIECES, random.nextInt(3))
                    + pieces(pick(List.of(GLUE, JUNK)), random.nextInt(3)));
        }

        List<RawConnection.Reply> fast = ask(paths);
        // A body sends a request past the fast path.
        List<RawConnection.Reply> reactor = ask(paths, "Transfer-Encoding: chunked\r\n\r\n0");

        for (int i = 0; i < paths.size(); i++) {
            assertThat(reactor.get(i))
                    .as(paths.get(i))
                    .extracting(RawConnection.Reply::status, RawConnection.Reply::location, RawConnection.Reply::body)
                    .containsExactly(
                            fast.get(i).status(),
                            fast.get(i).location(),
                            fast.get(i).body());
            check(paths.get(i), fast.get(i));
        }
        assertThat(fast).extracting(RawConnection.Reply::status).containsOnly(200, 302, 404);
        for (String glue : GLUE) {
            assertThat(ask(links.stream().map(link -> link.code() + glue).toList()))
                    .extracting(RawConnection.Reply::location)
                    .isEqualTo(links.stream().map(Made::url).toList());
        }
    }

    private void check(String path, RawConnection.Reply reply) {
        String text = path.replace("%2F", "/");
        if (text.matches("[^?%\\\\|@=。，)]*(?<![./+&🎉])") && !text.matches(".*\\.\\..*")) {
            // With nothing glued on, the answer is known: the link itself, or else the longest that forwards.
            String expected = links.stream()
                    .filter(link -> text.equals(link.code()) || (link.forwards() && path.startsWith(link.code() + "/")))
                    .max(Comparator.comparingInt(link -> link.code().length()))
                    .map(Made::url)
                    .orElse(null);
            assertThat(reply.location() == null ? null : reached(reply).url())
                    .as(path)
                    .isEqualTo(expected);
        }
        if (reply.location() != null) {
            Made link = reached(reply);
            String added = reply.location().substring(link.url().length());
            assertThat(text).startsWith(link.code());
            assertThat(text.substring(link.code().length())).as(path).doesNotMatch("[.+&]?[-\\p{L}\\d][-\\p{L}\\d]*");
            assertThat(added)
                    .as(path)
                    .matches(link.forwards() ? "(/[!-~]*)?" : "")
                    .doesNotMatch("(?i).*(/|%2F|%5C)(\\.|%2e){2}(/.*)?");
        }
    }

    private Made reached(RawConnection.Reply reply) {
        return links.stream()
                .filter(link -> reply.location().startsWith(link.url()))
                .findAny()
                .orElseThrow();
    }

    private List<RawConnection.Reply> ask(List<String> paths, String... headers) throws IOException {
        return RawConnection.askAll(
                stack.redirect(),
                paths.stream()
                        .map(path -> RawConnection.get("/" + new String(path.getBytes(UTF_8), ISO_8859_1), headers))
                        .toList());
    }

    private String pieces(List<String> from, int count) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < count; i++) {
            text.append(pick(from));
        }
        return text.toString();
    }

    private <T> T pick(List<T> from) {
        return from.get(random.nextInt(from.size()));
    }
}
