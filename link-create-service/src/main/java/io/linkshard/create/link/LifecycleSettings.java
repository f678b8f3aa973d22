package io.linkshard.create.link;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param archiveAfter how long an expired or deleted link stays whole in its shard
 * @param idleAfter how long without a visit or an edit before a working link is archived; unset, never
 * @param retention how long an expired or deleted link answers 410 and keeps its history
 */
@ConfigurationProperties("link.lifecycle")
public record LifecycleSettings(
        @DefaultValue("7d") Duration archiveAfter,
        @Nullable Duration idleAfter,
        @DefaultValue("730d") Duration retention) {

    public LifecycleSettings {
        if (archiveAfter.isNegative() || retention.compareTo(archiveAfter) < 0) {
            throw new IllegalArgumentException(
                    "link.lifecycle.archive-after must be from zero to link.lifecycle.retention");
        }
        if (idleAfter != null && idleAfter.toSeconds() < 1) {
            throw new IllegalArgumentException("link.lifecycle.idle-after must be a second or more, such as 365d");
        }
    }

    /**
     * When the lifecycle job should next look at a whole link. It looks yearly even while idle links are left alone, so
     * that turning the setting on reaches the links that exist.
     */
    public Instant nextReview(Link link, Instant lastUsed) {
        Instant idle = lastUsed.plus(requireNonNullElse(idleAfter, Duration.ofDays(365)));
        Instant end = link.retentionStart();
        return end != null && end.plus(archiveAfter).isBefore(idle) ? end.plus(archiveAfter) : idle;
    }

    /** When the link passes retention, if it ever will. */
    public @Nullable Instant forgetAt(Link link) {
        Instant end = link.retentionStart();
        return link.tier() == Link.Tier.FORGOTTEN ? link.createdAt() : end == null ? null : end.plus(retention);
    }
}
