package io.linkshard.redirect.visitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.redirect.lookup.DirectoryIndex;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Keyed hashes that tell visitors apart without telling who they are. One instance serves one thread. */
public final class VisitorHasher {
    private final MessageDigest sha256;

    public VisitorHasher() {
        try {
            sha256 = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** 16 hex digits: the start of SHA-256 over the installation's key, the address and the text. */
    public String of(DirectoryIndex index, byte[] address, @Nullable String text) {
        index.addVisitorKey(sha256);
        sha256.update((byte) address.length);
        sha256.update(address);
        if (text != null) {
            sha256.update(text.getBytes(UTF_8));
        }
        return HexFormat.of().formatHex(sha256.digest(), 0, 8);
    }
}
