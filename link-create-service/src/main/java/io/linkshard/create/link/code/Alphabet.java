package io.linkshard.create.link.code;

/** The characters of generated codes. */
public enum Alphabet {
    BASE62(62),
    BASE64URL(64);

    private static final String DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";

    private final int radix;

    Alphabet(int radix) {
        this.radix = radix;
    }

    /** How many strings of this many characters there are; it fits a long up to ten. */
    long combinations(int length) {
        long count = 1;
        for (int i = 0; i < length; i++) {
            count = Math.multiplyExact(count, radix);
        }
        return count;
    }

    /** A code whose halves are the two unsigned numbers, each reduced to fit. */
    String encode(long left, long right, int length) {
        return encode(left, length / 2) + encode(right, length - length / 2);
    }

    private String encode(long number, int length) {
        char[] digits = new char[length];
        for (int i = 0; i < length; i++) {
            digits[i] = DIGITS.charAt((int) Long.remainderUnsigned(number, radix));
            number = Long.divideUnsigned(number, radix);
        }
        return new String(digits);
    }
}
