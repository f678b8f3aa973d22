package io.linkshard.create.link.code;

/** The characters of generated codes. */
public enum Alphabet {
    BASE62("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"),
    BASE64URL("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_"),
    /** For codes that are typed from print or read aloud: one case, and none of 0, o, 1, i and l. */
    READABLE("23456789abcdefghjkmnpqrstuvwxyz");

    private final String characters;
    private final int radix;

    Alphabet(String characters) {
        this.characters = characters;
        radix = characters.length();
    }

    /** The least length at which this alphabet has as many codes as the other has at the given one, up to the longest. */
    public int lengthToMatch(Alphabet other, int length) {
        int needed = other == this ? length : (int) Math.ceil(length * Math.log(other.radix) / Math.log(radix));
        return Math.min(needed, CodeSettings.MAX_LENGTH);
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
            digits[i] = characters.charAt((int) Long.remainderUnsigned(number, radix));
            number = Long.divideUnsigned(number, radix);
        }
        return new String(digits);
    }
}
