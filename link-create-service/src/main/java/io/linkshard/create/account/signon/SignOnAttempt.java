package io.linkshard.create.account.signon;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Optional;

/**
 * What a browser keeps while it is at the identity provider. It needs no signature: the provider and the ID token know
 * only hashes of the verifier and the nonce, so nobody can make up an attempt that fits a stolen code.
 *
 * @param next the console's page to go on to
 * @param connect whether the identity is to be connected to the account that is signed in
 */
public record SignOnAttempt(String state, String nonce, String codeVerifier, String next, boolean connect) {

    /** Fit for a cookie. */
    public String encode() {
        return String.join(":", state, nonce, codeVerifier, URLEncoder.encode(next, UTF_8), Boolean.toString(connect));
    }

    public static Optional<SignOnAttempt> decode(String text) {
        String[] parts = text.split(":");
        try {
            return parts.length != 5 || parts[0].isEmpty() || parts[1].isEmpty() || parts[2].isEmpty()
                    ? Optional.empty()
                    : Optional.of(new SignOnAttempt(
                            parts[0],
                            parts[1],
                            parts[2],
                            URLDecoder.decode(parts[3], UTF_8),
                            Boolean.parseBoolean(parts[4])));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    @Override
    public String toString() {
        return "SignOnAttempt";
    }
}
