package io.linkshard.create.transfer.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Damages good files at random. Each must then be read, or be refused as the user's error. */
class ParserFuzzTest {
    private static final int TRIES = 600;
    private static final String[] PIECES =
            "' \" ` \\ ( ) , ; . - -- /* */ # \n \r \t \0 { } [ ] : % %zz * / = 0x X' _ NULL null 1e999 \uFEFF 🎉 \\ud800 &#xFFFFFFF; \"data\":"
                    .split(" ");

    static Stream<String> files() {
        return Stream.of(OtherShortenersTest.SHLINK_PAGE, OtherShortenersTest.DUMP, OtherShortenersTest.REDIRECTS);
    }

    @ParameterizedTest
    @MethodSource("files")
    void damagedText(String good) {
        Random random = new Random(22);
        checkAll(() -> {
            StringBuilder text = new StringBuilder(good);
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                int at = random.nextInt(text.length() + 1);
                int end = Math.min(text.length(), at + (random.nextInt(20) == 0 ? good.length() : random.nextInt(6)));
                text.replace(at, end, random.nextBoolean() ? "" : PIECES[random.nextInt(PIECES.length)]);
            }
            return text.toString().getBytes(UTF_8);
        });
    }

    @Test
    void damagedGzip() throws IOException {
        byte[] good = OtherShortenersTest.gzip("/a https://example.com/a".getBytes(UTF_8));
        Random random = new Random(22);
        checkAll(() -> {
            byte[] bytes = Arrays.copyOf(good, good.length + (random.nextInt(4) == 0 ? random.nextInt(9) - 4 : 0));
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            return bytes;
        });
    }

    private static void checkAll(Supplier<byte[]> files) {
        int read = 0;
        for (int i = 0; i < TRIES; i++) {
            byte[] file = files.get();
            try {
                ParsedFile.of(file, "encoding=UTF-8");
                read++;
            } catch (ApiException refusal) {
                assertThat(refusal.type()).isIn(ErrorType.INVALID_INPUT, ErrorType.TOO_LARGE);
            } catch (RuntimeException e) {
                throw new AssertionError("No clear refusal of " + new String(file, UTF_8), e);
            }
        }
        assertThat(read).as("files that were read").isBetween(TRIES / 20, TRIES - 1);
    }
}
