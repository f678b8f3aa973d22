package io.linkshard.create.transfer.spreadsheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds a text file's encoding, from all of it: the first accent may be in the last row. What is not Unicode is read
 * both as Windows-1252 and as GB18030, and the reading that looks like writing wins. A statistical detector cannot do
 * that with one word among URLs, so ICU's only has a veto, for the other East Asian encodings that pass for Chinese.
 */
final class Encodings {
    private static final Charset WESTERN = Charset.forName("windows-1252");
    private static final Charset CHINESE = Charset.forName("GB18030");
    private static final int SAMPLE = 1 << 16;
    private static final char BROKEN = 0xFFFD;

    /** Signs that are written next to accented letters, and signs that are not. */
    private static final String PUNCTUATION = "[®™«»‘’‚“”„–—…¿¡\u00a0]";

    private static final String SYMBOLS = "[€£¥©°§·•ªº´µ²³±¼½¾×]";

    /** The share of odd characters above which a reading is not believed. */
    private static final double MAX_ODD = 0.5;

    private Encodings() {}

    static Charset detect(Path file) throws IOException {
        byte[] start;
        try (InputStream in = Files.newInputStream(file)) {
            start = in.readNBytes(4096);
        }
        Charset marked = byMarkOrZeros(start);
        if (marked != null) {
            return marked;
        }
        if (isUtf8(file)) {
            return UTF_8;
        }
        byte[] sample = aroundHighBytes(file);
        double western = oddAsWestern(new String(sample, WESTERN));
        double chinese = oddAsChinese(new String(sample, CHINESE));
        List<String> choices = new ArrayList<>(List.of(WESTERN.name(), CHINESE.name()));
        CharsetMatch guess =
                western == 0 ? null : new CharsetDetector().setText(sample).detect();
        if (guess != null
                && guess.getConfidence() >= 50
                && Set.of("Big5", "Shift_JIS", "EUC-JP", "EUC-KR").contains(guess.getName())) {
            choices.add(0, guess.getName());
        } else if (Math.min(western, chinese) <= MAX_ODD && western != chinese) {
            return western < chinese ? WESTERN : CHINESE;
        }
        throw new Question(
                        "encoding",
                        "The file is not in UTF-8, and its text does not show which encoding it is in."
                                + " Any encoding can be named, or the file saved again as CSV UTF-8.",
                        choices)
                .open();
    }

    private static @Nullable Charset byMarkOrZeros(byte[] start) {
        String mark = HexFormat.of().formatHex(start, 0, Math.min(4, start.length));
        if (mark.startsWith("efbbbf")) {
            return UTF_8;
        }
        if (mark.equals("84319533")) {
            return CHINESE;
        }
        if (mark.equals("fffe0000") || mark.equals("0000feff")) {
            return Charset.forName(mark.startsWith("ff") ? "UTF-32LE" : "UTF-32BE");
        }
        int[] zeros = new int[2];
        int controls = 0;
        for (int i = 0; i < start.length; i++) {
            zeros[i % 2] += start[i] == 0 ? 1 : 0;
            controls += start[i] >= 0 && start[i] < ' ' && !Character.isWhitespace(start[i]) ? 1 : 0;
        }
        if (mark.startsWith("fffe") || (zeros[1] > start.length / 8 && zeros[1] > zeros[0] * 4)) {
            return StandardCharsets.UTF_16LE;
        }
        if (mark.startsWith("feff") || (zeros[0] > start.length / 8 && zeros[0] > zeros[1] * 4)) {
            return StandardCharsets.UTF_16BE;
        }
        if (controls > 4 + start.length / 16) {
            throw Sheet.unreadable("is neither text nor a workbook");
        }
        return null;
    }

    /** Also where a few characters are damaged, as when a database has cut a title in the middle of one. */
    private static boolean isUtf8(Path file) throws IOException {
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer bytes = ByteBuffer.allocate(SAMPLE);
        CharBuffer characters = CharBuffer.allocate(SAMPLE);
        long good = 0;
        long bad = 0;
        try (FileChannel in = FileChannel.open(file)) {
            for (boolean end = false; !end && bad < good + 1_000; bytes.compact()) {
                end = in.read(bytes) < 0;
                bytes.flip();
                for (CoderResult result = decoder.decode(bytes, characters.clear(), end);
                        result.isError();
                        result = decoder.decode(bytes, characters, end)) {
                    bad++;
                    bytes.position(bytes.position() + result.length());
                }
                for (int i = 0; i < characters.position(); i++) {
                    good += characters.get(i) >= 0x80 ? 1 : 0;
                }
            }
        }
        return good >= bad * 4;
    }

    /** The bytes beyond ASCII, with a little of what is around them. */
    private static byte[] aroundHighBytes(Path file) throws IOException {
        ByteArrayOutputStream sample = new ByteArrayOutputStream();
        byte[] block = new byte[SAMPLE];
        int sinceHigh = 3;
        byte last = ' ';
        try (InputStream in = Files.newInputStream(file)) {
            for (int count = in.read(block); count > 0; count = in.read(block)) {
                for (int i = 0; i < count; i++) {
                    if (block[i] < 0 && sinceHigh > 2) {
                        if (sample.size() > SAMPLE) {
                            return sample.toByteArray();
                        }
                        sample.write(' ');
                        sample.write(last);
                    }
                    last = block[i];
                    sinceHigh = last < 0 ? 0 : sinceHigh + 1;
                    if (sinceHigh <= 2 && sample.size() < 2 * SAMPLE) {
                        sample.write(last);
                    }
                }
            }
        }
        return sample.toByteArray();
    }

    /** Western writing has its accented letters in ones and twos, among plain ones. */
    private static double oddAsWestern(String text) {
        int all = 0;
        int odd = 0;
        for (Matcher run = Pattern.compile("[^\\x00-\\x7f]+").matcher(text); run.find(); ) {
            String letters = run.group().replaceAll(PUNCTUATION, "");
            int length = run.group().length();
            boolean inWord = isPlainLetter(text, run.start() - 1) || isPlainLetter(text, run.end());
            boolean likely = letters.matches(SYMBOLS + "|[\\p{L}&&[^ƒÐÞªºµ]]{0,3}")
                    && !letters.matches(".*\\p{Ll}\\p{Lu}.*")
                    && (length == 1 || (length <= 3 && (inWord || run.group().contains("\u00a0"))));
            all += length;
            odd += likely ? 0 : length;
        }
        return (double) odd / Math.max(1, all);
    }

    /** Chinese writing keeps mostly to GB2312's common characters, and not to single ones inside Latin words. */
    private static double oddAsChinese(String text) {
        Charset common = Charset.forName("GB2312");
        CharsetEncoder encoder = common.newEncoder();
        int all = 0;
        double odd = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == BROKEN) {
                return 1;
            }
            if (c < 0x80) {
                continue;
            }
            all++;
            boolean han = Character.isIdeographic(c);
            boolean rare = han && (!encoder.canEncode(c) || (String.valueOf(c).getBytes(common)[0] & 0xff) >= 0xd8);
            boolean inWord = han && isPlainLetter(text, i - 1) && isPlainLetter(text, i + 1);
            odd += Character.getType(c) == Character.PRIVATE_USE ? 1 : (rare ? 0.5 : 0) + (inWord ? 0.5 : 0);
        }
        return odd / Math.max(1, all);
    }

    private static boolean isPlainLetter(String text, int index) {
        return index >= 0
                && index < text.length()
                && text.charAt(index) < 0x80
                && Character.isLetter(text.charAt(index));
    }
}
