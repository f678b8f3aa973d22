package io.linkshard.common.code;

/** The characters of emoji. Java 17 does not know them, and whole blocks are taken so that new ones need no release. */
public final class Emoji {

    /** Asks for the coloured form of the character before it. Some keyboards add it and some do not. */
    public static final char COLOUR_SELECTOR = 0xFE0F;

    private static final int JOINER = 0x200D;
    private static final int KEYCAP = 0x20E3;

    /** Those outside the blocks of symbols and pictographs. */
    private static final String SCATTERED = "©®‼⁉™↔↕↖↗↘↙↩↪⌚⌛⌨⏏⏩⏪⏫⏬⏭⏮⏯⏰⏱⏲⏳⏸⏹⏺Ⓜ▪▫▶◀◻◼◽◾⤴⤵⬅⬆⬇⬛⬜⭐⭕〰〽㊗㊙";

    private Emoji() {}

    /** Whether the character can begin an emoji. */
    static boolean isPicture(int c) {
        return (c >= 0x1F000 && c <= 0x1FAFF)
                || (c >= 0x2600 && c <= 0x27BF && Character.getType(c) == Character.OTHER_SYMBOL)
                || (c > 0x7F && SCATTERED.indexOf(c) >= 0);
    }

    /** A picture, or what joins and modifies pictures. The last range spells the flags of regions. */
    public static boolean isPart(int c) {
        return isPicture(c) || c == COLOUR_SELECTOR || c == JOINER || c == KEYCAP || (c >= 0xE0020 && c <= 0xE007F);
    }
}
