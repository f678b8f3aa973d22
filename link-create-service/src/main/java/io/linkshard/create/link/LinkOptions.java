package io.linkshard.create.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.linkshard.common.entry.Preview;
import io.linkshard.common.entry.Rule;
import io.linkshard.common.entry.Variant;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything about a link that its owner chooses and can change. The JSON of this record feeds the {@code hash}
 * strategy, so a new field must default to a value that is left out.
 *
 * @param tags sorted
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record LinkOptions(
        String url,
        @Nullable String title,
        long groupId,
        List<String> tags,
        @Nullable String externalId,
        boolean enabled,
        @Nullable Instant startsAt,
        @Nullable Instant expiresAt,
        @Nullable String fallbackUrl,
        int redirectStatus,
        boolean forwardQuery,
        @Nullable Long maxClicks,
        @Nullable String passwordHash,
        boolean confirm,
        List<Rule> rules,
        List<Variant> variants,
        boolean forwardPath,
        @Nullable Preview preview,
        @Nullable String clickIdParameter) {
    public static final int DEFAULT_STATUS = 302;
    public static final int MAX_TITLE = 512;
    public static final int MAX_TAGS = 20;
    public static final int MAX_TAG = 64;
    public static final int MAX_EXTERNAL_ID = 255;
    public static final int MAX_RULES = 20;
    public static final int MAX_VARIANTS = 10;

    /** What a link has where its owner chose nothing. It lacks a URL and a group. */
    public static final LinkOptions DEFAULTS = new Draft().build();

    private static final Rule.When NO_CONDITION =
            new Rule.When(List.of(), List.of(), List.of(), List.of(), Map.of(), null, null);

    public LinkOptions {
        tags = tags.stream().distinct().sorted().toList();
        rules = List.copyOf(rules);
        variants = List.copyOf(variants);
    }

    /** What the {@code by_url} index holds of a URL. */
    public static long digest(String url) {
        return Hashing.murmur3_128().hashBytesToLong(url.getBytes(UTF_8));
    }

    /** Whether each visit needs a grant, so that the destination must stay out of caches. */
    public boolean guarded() {
        return maxClicks != null || passwordHash != null;
    }

    /** Every URL that a visitor can be sent to while the link works. */
    public Stream<String> destinations() {
        return Stream.of(
                        Stream.of(url),
                        rules.stream().map(Rule::url),
                        variants.stream().map(Variant::url))
                .flatMap(Function.identity());
    }

    public static boolean isRedirectStatus(int status) {
        return status == 301 || status == 302 || status == 307 || status == 308;
    }

    /** @param errors is given the field and the message of each error */
    public static void checkConditions(String path, Rule.When when, BiConsumer<String, Message> errors) {
        if (when.equals(NO_CONDITION)) {
            errors.accept(path, Message.of("link.rule-without-condition"));
        } else if (when.from() != null && when.until() != null && !when.until().isAfter(when.from())) {
            errors.accept(path + ".until", Message.of("link.rule-ends-before-start"));
        }
    }

    /**
     * The rules that every link is held to, by {@link NewLink} when it is made and by {@link Link#edited} after that. The
     * constructor does not check them, so that a stored link still loads, and can be mended or deleted, if it breaks one.
     *
     * @throws ApiException naming the field that breaks a rule
     */
    public LinkOptions checked() {
        if (!isRedirectStatus(redirectStatus)) {
            throw ApiException.invalid("redirectStatus", Message.of("link.redirect-status"));
        }
        for (int i = 0; i < rules.size(); i++) {
            checkConditions("rules[" + i + "].when", rules.get(i).when(), (field, message) -> {
                throw ApiException.invalid(field, message);
            });
        }
        if (startsAt != null && expiresAt != null && !expiresAt.isAfter(startsAt)) {
            throw ApiException.invalid("expiresAt", Message.of("link.expires-before-start"));
        }
        if ((redirectStatus == 301 || redirectStatus == 308)
                && (guarded() || confirm || !rules.isEmpty() || !variants.isEmpty())) {
            throw ApiException.invalid("redirectStatus", Message.of("link.permanent-redirect", redirectStatus));
        }
        return this;
    }

    public LinkOptions with(Consumer<Draft> change) {
        Draft draft = new Draft();
        draft.url = url;
        draft.title = title;
        draft.groupId = groupId;
        draft.tags = tags;
        draft.externalId = externalId;
        draft.enabled = enabled;
        draft.startsAt = startsAt;
        draft.expiresAt = expiresAt;
        draft.fallbackUrl = fallbackUrl;
        draft.redirectStatus = redirectStatus;
        draft.forwardQuery = forwardQuery;
        draft.maxClicks = maxClicks;
        draft.passwordHash = passwordHash;
        draft.confirm = confirm;
        draft.rules = rules;
        draft.variants = variants;
        draft.forwardPath = forwardPath;
        draft.preview = preview;
        draft.clickIdParameter = clickIdParameter;
        change.accept(draft);
        return draft.build();
    }

    /** Options under construction, starting from the defaults. */
    public static final class Draft {
        public String url = "";
        public @Nullable String title;
        public long groupId;
        public List<String> tags = List.of();
        public @Nullable String externalId;
        public boolean enabled = true;
        public @Nullable Instant startsAt;
        public @Nullable Instant expiresAt;
        public @Nullable String fallbackUrl;
        public int redirectStatus = DEFAULT_STATUS;
        public boolean forwardQuery;
        public @Nullable Long maxClicks;
        public @Nullable String passwordHash;
        public boolean confirm;
        public List<Rule> rules = List.of();
        public List<Variant> variants = List.of();
        public boolean forwardPath;
        public @Nullable Preview preview;
        public @Nullable String clickIdParameter;

        public LinkOptions build() {
            return new LinkOptions(
                    url,
                    title,
                    groupId,
                    tags,
                    externalId,
                    enabled,
                    startsAt,
                    expiresAt,
                    fallbackUrl,
                    redirectStatus,
                    forwardQuery,
                    maxClicks,
                    passwordHash,
                    confirm,
                    rules,
                    variants,
                    forwardPath,
                    preview,
                    clickIdParameter);
        }
    }
}
