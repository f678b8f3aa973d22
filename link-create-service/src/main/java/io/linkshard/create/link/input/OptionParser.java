package io.linkshard.create.link.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.entry.Preview;
import io.linkshard.common.entry.Rule;
import io.linkshard.common.entry.Variant;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.group.Labels;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.shortdomain.destination.Destination;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Turns the fields that a create and an edit share into changes of a link's options. */
final class OptionParser {
    /** All that bcrypt reads. */
    private static final int MAX_PASSWORD_BYTES = 72;

    private static final Preview NO_PREVIEW = new Preview(null, null, null);

    private final UnaryOperator<String> destinations;
    private final RuleParser ruleParser;

    /** @param destinations gives the URL to store for one that was typed, or refuses it */
    OptionParser(UnaryOperator<String> destinations) {
        this.destinations = destinations;
        ruleParser = new RuleParser(destinations);
    }

    /** Notes what is wrong on {@code input}. The result may be used only once {@link Input#valid} has passed. */
    Consumer<LinkOptions.Draft> parse(Input<?> input, LinkPatch given, UnaryOperator<String> hasher) {
        String url = input.parse("url", given.url(), destinations);
        List<String> tags = input.parseEach("tags", given.tags(), (path, tag) -> Labels.of(tag, LinkOptions.MAX_TAG));
        String fallbackUrl = input.parse("fallbackUrl", given.fallbackUrl(), destinations);
        Integer status = input.parse("redirectStatus", given.redirectStatus(), OptionParser::redirectStatus);
        String password = input.parse("password", given.password(), OptionParser::password);
        List<Rule> rules = input.parseEach("rules", given.rules(), (path, rule) -> ruleParser.parse(input, path, rule));
        List<Variant> variants =
                input.parseEach("variants", given.variants(), (path, variant) -> variant(input, path, variant));

        UnaryOperator<@Nullable Preview> preview = preview(input, given.preview());
        String clickIdParameter =
                input.parse("clickIdParameter", emptyAsNull(given.clickIdParameter()), OptionParser::parameterName);

        List<Consumer<LinkOptions.Draft>> changes = new ArrayList<>();
        BiConsumer<String, Consumer<LinkOptions.Draft>> ifGiven = (field, change) -> {
            if (input.has(field)) {
                changes.add(change);
            }
        };
        ifGiven.accept("url", draft -> draft.url = requireNonNull(url));
        ifGiven.accept("title", draft -> draft.title = emptyAsNull(given.title()));
        ifGiven.accept("tags", draft -> draft.tags = tags);
        ifGiven.accept("externalId", draft -> draft.externalId = emptyAsNull(given.externalId()));
        ifGiven.accept("enabled", draft -> draft.enabled = requireNonNullElse(given.enabled(), true));
        ifGiven.accept("startsAt", draft -> draft.startsAt = given.startsAt());
        ifGiven.accept("expiresAt", draft -> draft.expiresAt = given.expiresAt());
        ifGiven.accept("fallbackUrl", draft -> draft.fallbackUrl = fallbackUrl);
        ifGiven.accept(
                "redirectStatus",
                draft -> draft.redirectStatus = requireNonNullElse(status, LinkOptions.DEFAULT_STATUS));
        ifGiven.accept("forwardQuery", draft -> draft.forwardQuery = requireNonNullElse(given.forwardQuery(), false));
        ifGiven.accept("maxClicks", draft -> draft.maxClicks = given.maxClicks());
        ifGiven.accept("password", draft -> draft.passwordHash = password == null ? null : hasher.apply(password));
        ifGiven.accept("confirm", draft -> draft.confirm = requireNonNullElse(given.confirm(), false));
        ifGiven.accept("rules", draft -> draft.rules = rules);
        ifGiven.accept("variants", draft -> draft.variants = variants);
        ifGiven.accept("forwardPath", draft -> draft.forwardPath = requireNonNullElse(given.forwardPath(), false));
        ifGiven.accept("preview", draft -> draft.preview = preview.apply(draft.preview));
        ifGiven.accept("clickIdParameter", draft -> draft.clickIdParameter = clickIdParameter);
        return draft -> changes.forEach(change -> change.accept(draft));
    }

    private @Nullable Variant variant(Input<?> input, String path, VariantInput given) {
        String url = input.parse(path + ".url", given.url(), destinations);
        return url == null ? null : new Variant(url, requireNonNullElse(given.weight(), 1));
    }

    /** Merges the parts that are given into the card that a link has. */
    private static UnaryOperator<@Nullable Preview> preview(Input<?> input, @Nullable PreviewInput given) {
        if (given == null) {
            return old -> null;
        }
        String imageUrl = input.parse("preview.imageUrl", emptyAsNull(given.imageUrl()), OptionParser::imageUrl);
        JsonNode sent = input.json().path("preview");
        return old -> {
            Preview kept = requireNonNullElse(old, NO_PREVIEW);
            Preview merged = new Preview(
                    sent.has("title") ? emptyAsNull(given.title()) : kept.title(),
                    sent.has("description") ? emptyAsNull(given.description()) : kept.description(),
                    sent.has("imageUrl") ? imageUrl : kept.imageUrl());
            return merged.equals(NO_PREVIEW) ? null : merged;
        };
    }

    /** No visitor is sent there, so the lists of hosts do not apply. */
    private static String imageUrl(String typed) {
        return Destination.parse(typed, Set.of()).url();
    }

    /** A redirect writes it into a URL as it is. */
    private static String parameterName(String name) {
        if (!name.matches("[A-Za-z0-9_.-]{1,64}")) {
            throw new InvalidValueException(Message.of("link.click-id-parameter"));
        }
        return name;
    }

    private static int redirectStatus(int status) {
        if (!LinkOptions.isRedirectStatus(status)) {
            throw new InvalidValueException(Message.of("link.redirect-status"));
        }
        return status;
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
