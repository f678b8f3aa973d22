package io.linkshard.redirect.visit;

import static java.util.Objects.requireNonNullElse;

import com.dynatrace.hash4j.hashing.Hashing;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.Rule;
import io.linkshard.common.entry.Variant;
import io.linkshard.common.useragent.UserAgent;
import io.linkshard.redirect.visitor.AcceptLanguage;
import io.linkshard.redirect.visitor.CountryLookup;
import io.linkshard.redirect.visitor.Visitor;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Picks one visit's destination among a link's rules and variants, finding out only what a rule asks about. */
final class DestinationChooser {
    private final Visitor visitor;
    private final CountryLookup countries;
    private final String query;
    private final long now;
    private @Nullable UserAgent agent;
    private @Nullable String country;

    DestinationChooser(Visitor visitor, CountryLookup countries, String query, long now) {
        this.visitor = visitor;
        this.countries = countries;
        this.query = query;
        this.now = now;
    }

    /** The destination of the first rule that this visit meets, if any. */
    @Nullable
    String byRule(List<Rule> rules) {
        for (Rule rule : rules) {
            if (matches(rule.when())) {
                return rule.url();
            }
        }
        return null;
    }

    /**
     * A hash of the link, the address and the browser takes the place of a random number, so that every node gives a
     * returning visitor the same variant, with no cookie.
     */
    @Nullable
    String byWeight(LinkKey key, List<Variant> variants) {
        long total = 0;
        for (Variant variant : variants) {
            total += variant.weight();
        }
        if (total <= 0) {
            return null;
        }
        long hash = Hashing.komihash5_0()
                .hashStream()
                .putString(key.toString())
                .putByteArray(visitor.address())
                .putString(requireNonNullElse(visitor.userAgent(), ""))
                .getAsLong();
        // Scaled, not taken modulo, so that a change of weights moves few visitors.
        long point = Math.multiplyHigh(hash >>> 1, 2 * total);
        for (Variant variant : variants) {
            point -= variant.weight();
            if (point < 0) {
                return variant.url();
            }
        }
        return null;
    }

    private boolean matches(Rule.When when) {
        return (when.from() == null || now >= when.from().toEpochMilli())
                && (when.until() == null || now < when.until().toEpochMilli())
                && (when.device().isEmpty() || when.device().contains(agent().formFactor()))
                && (when.os().isEmpty() || when.os().contains(agent().os()))
                && (when.language().isEmpty() || matchesLanguage(when.language()))
                && (when.query().isEmpty() || matchesQuery(when.query()))
                && (when.country().isEmpty() || when.country().contains(country()));
    }

    private boolean matchesLanguage(List<String> languages) {
        String tag = visitor.language();
        for (String language : languages) {
            if (tag != null && AcceptLanguage.within(tag, language)) {
                return true;
            }
        }
        return false;
    }

    private boolean matchesQuery(Map<String, String> parameters) {
        for (Map.Entry<String, String> wanted : parameters.entrySet()) {
            List<String> values = QueryString.values(query, wanted.getKey());
            if (wanted.getValue().equals("*") ? values.isEmpty() : !values.contains(wanted.getValue())) {
                return false;
            }
        }
        return true;
    }

    private UserAgent agent() {
        if (agent == null) {
            agent = UserAgent.of(visitor.userAgent());
        }
        return agent;
    }

    private String country() {
        if (country == null) {
            country = countries.of(visitor);
        }
        return country;
    }
}
