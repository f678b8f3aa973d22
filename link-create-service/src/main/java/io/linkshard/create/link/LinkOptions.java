package io.linkshard.create.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.linkshard.common.entry.Rule;
import io.linkshard.common.entry.Variant;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.time.Instant;
import java.util.List;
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
        List<Variant> variants) {
    public static final int DEFAULT_STATUS = 302;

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

    /** @throws ApiException if the options contradict each other */
    public LinkOptions checked() {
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
                    variants);
        }
    }
}
