package io.linkshard.create.link.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.linkshard.common.entry.Rule;
import io.linkshard.common.entry.Variant;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.group.Labels;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.Fields;
import io.linkshard.create.shortdomain.Destinations;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Reads the fields that a create and an edit share. A field that is absent changes nothing, and null clears. */
@Component
final class OptionFields {
    private static final int MAX_TITLE = 512;
    private static final int MAX_TAGS = 20;
    private static final int MAX_TAG = 64;
    private static final int MAX_EXTERNAL_ID = 255;

    /** All that bcrypt reads. */
    private static final int MAX_PASSWORD_BYTES = 72;

    private final Destinations destinations;

    OptionFields(Destinations destinations) {
        this.destinations = destinations;
    }

    /** The result is of use only once {@link Fields#finish} has passed. */
    Consumer<LinkOptions.Draft> read(Fields in, UnaryOperator<String> hasher) {
        List<Consumer<LinkOptions.Draft>> changes = new ArrayList<>();
        BiConsumer<String, Consumer<LinkOptions.Draft>> ifGiven = (name, change) -> {
            if (in.has(name)) {
                changes.add(change);
            }
        };
        String url = in.text("url", destinations::accept);
        ifGiven.accept("url", draft -> draft.url = requireNonNull(url));
        String title = emptyAsNull(in.text("title", MAX_TITLE));
        ifGiven.accept("title", draft -> draft.title = title);
        List<String> tags = in.texts("tags", MAX_TAGS, tag -> Labels.of(tag, MAX_TAG));
        ifGiven.accept("tags", draft -> draft.tags = tags);
        String externalId = emptyAsNull(in.text("externalId", MAX_EXTERNAL_ID));
        ifGiven.accept("externalId", draft -> draft.externalId = externalId);
        boolean enabled = in.bool("enabled", true);
        ifGiven.accept("enabled", draft -> draft.enabled = enabled);
        Instant startsAt = in.instant("startsAt");
        ifGiven.accept("startsAt", draft -> draft.startsAt = startsAt);
        Instant expiresAt = in.instant("expiresAt");
        ifGiven.accept("expiresAt", draft -> draft.expiresAt = expiresAt);
        String fallbackUrl = in.text("fallbackUrl", destinations::accept);
        ifGiven.accept("fallbackUrl", draft -> draft.fallbackUrl = fallbackUrl);
        int status = redirectStatus(in);
        ifGiven.accept("redirectStatus", draft -> draft.redirectStatus = status);
        boolean forwardQuery = in.bool("forwardQuery", false);
        ifGiven.accept("forwardQuery", draft -> draft.forwardQuery = forwardQuery);
        Long maxClicks = in.number("maxClicks", 1, Integer.MAX_VALUE);
        ifGiven.accept("maxClicks", draft -> draft.maxClicks = maxClicks);
        String password = in.text("password", OptionFields::password);
        ifGiven.accept("password", draft -> draft.passwordHash = password == null ? null : hasher.apply(password));
        boolean confirm = in.bool("confirm", false);
        ifGiven.accept("confirm", draft -> draft.confirm = confirm);
        List<Rule> rules = ChoiceFields.rules(in, destinations);
        ifGiven.accept("rules", draft -> draft.rules = rules);
        List<Variant> variants = ChoiceFields.variants(in, destinations);
        ifGiven.accept("variants", draft -> draft.variants = variants);
        return draft -> changes.forEach(change -> change.accept(draft));
    }

    private static int redirectStatus(Fields in) {
        JsonNode status = in.value("redirectStatus");
        if (status != null && status.isInt() && Set.of(301, 302, 307, 308).contains(status.intValue())) {
            return status.intValue();
        }
        if (status != null) {
            in.reject("redirectStatus", Message.of("link.redirect-status"));
        }
        return LinkOptions.DEFAULT_STATUS;
    }

    private static String password(String password) {
        if (password.isEmpty() || password.getBytes(UTF_8).length > MAX_PASSWORD_BYTES) {
            throw new InvalidValueException(Message.of("link.password-length", MAX_PASSWORD_BYTES));
        }
        return password;
    }

    private static @Nullable String emptyAsNull(@Nullable String text) {
        return text == null || text.isEmpty() ? null : text;
    }
}
