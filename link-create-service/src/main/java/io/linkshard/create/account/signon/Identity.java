package io.linkshard.create.account.signon;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.account.AccountNames;
import io.linkshard.create.platform.message.InvalidValueException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the identity provider says of somebody. Only the subject tells who they are.
 *
 * @param name from which a new user's name is made
 * @param email null unless the provider has verified it
 */
public record Identity(
        String subject, String name, @Nullable String email, List<String> groups) {

    /** @param groupsClaim a claim's name, or a path to one such as {@code realm_access.roles} */
    static Identity of(Map<String, Object> claims, String groupsClaim) {
        String name = Stream.of("preferred_username", "email", "name")
                .map(claims::get)
                .filter(String.class::isInstance)
                .map(Object::toString)
                .findFirst()
                .orElse("");
        Object groups = claim(claims, groupsClaim);
        Stream<?> each = groups instanceof Collection<?> list ? list.stream() : Stream.ofNullable(groups);
        return new Identity(
                requireNonNull(claims.get("sub")).toString(),
                name,
                verifiedEmail(claims),
                each.map(String::valueOf).toList());
    }

    boolean isAt(String domain) {
        return email != null && email.endsWith("@" + domain.strip().toLowerCase(Locale.ROOT));
    }

    private static @Nullable Object claim(Map<?, ?> claims, String path) {
        String[] steps = path.split("\\.", 2);
        if (!claims.containsKey(path) && steps.length == 2 && claims.get(steps[0]) instanceof Map<?, ?> inner) {
            return claim(inner, steps[1]);
        }
        return claims.get(path);
    }

    private static @Nullable String verifiedEmail(Map<String, Object> claims) {
        try {
            return String.valueOf(claims.get("email_verified")).equals("true")
                            && claims.get("email") instanceof String email
                    ? AccountNames.parseEmail(email)
                    : null;
        } catch (InvalidValueException e) {
            return null;
        }
    }
}
