package io.linkshard.create.link.store;

import static java.util.Objects.requireNonNullElse;

import com.baomidou.mybatisplus.annotation.FieldStrategy;
import com.baomidou.mybatisplus.annotation.TableField;
import com.baomidou.mybatisplus.annotation.TableName;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.Preview;
import io.linkshard.common.entry.Rule;
import io.linkshard.common.entry.Variant;
import io.linkshard.create.link.LifecycleSettings;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.RequestId;
import io.linkshard.create.platform.mysql.Sql;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row of {@code link_N}, field for column. */
@TableName("link")
public final class LinkRow {
    static final int WHOLE = 0;
    static final int ARCHIVED = 1;
    static final int FORGOTTEN = 2;

    @TableField(updateStrategy = FieldStrategy.NEVER)
    int domainId;

    @TableField(updateStrategy = FieldStrategy.NEVER)
    public String code = "";

    long workspaceId;
    long groupId;
    long version;
    int tier;

    @Nullable
    String url;

    @Nullable
    String title;

    @Nullable
    String externalId;

    @Nullable
    String tags;

    @Nullable
    String extras;

    long urlDigest;
    boolean enabled;
    boolean banned;

    @Nullable
    Long startsAt;

    @Nullable
    Long expiresAt;

    @Nullable
    Long deletedAt;

    @Nullable
    Long maxClicks;

    @TableField(updateStrategy = FieldStrategy.NEVER)
    long granted;

    long importedClicks;
    long createdAt;
    long updatedAt;

    @Nullable
    Long reviewAt;

    public byte[] requestId = {};
    long userId;

    @Nullable
    Long keyId;

    @Nullable
    Long importId;

    String madeVia = "";

    @Nullable
    String madeOn;

    @Nullable
    String madeFrom;

    /** @param status 0 for the default */
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    record Extras(
            @Nullable String fallbackUrl,
            int status,
            boolean forwardQuery,
            @Nullable String passwordHash,
            boolean confirm,
            @Nullable List<Rule> rules,
            @Nullable List<Variant> variants,
            boolean forwardPath,
            @Nullable Preview preview,
            @Nullable String clickIdParameter) {
        static final Extras NONE = new Extras(null, 0, false, null, false, List.of(), List.of(), false, null, null);
    }

    static LinkRow of(Link link, LifecycleSettings lifecycle) {
        LinkOptions options = link.options();
        Extras extras = new Extras(
                options.fallbackUrl(),
                options.redirectStatus() == LinkOptions.DEFAULT_STATUS ? 0 : options.redirectStatus(),
                options.forwardQuery(),
                options.passwordHash(),
                options.confirm(),
                options.rules(),
                options.variants(),
                options.forwardPath(),
                options.preview(),
                options.clickIdParameter());
        LinkRow row = new LinkRow();
        row.domainId = link.key().domainId();
        row.code = link.key().code().value();
        row.workspaceId = link.workspaceId();
        row.groupId = options.groupId();
        row.version = link.version();
        // A damaged link stays a stub, and so is whole again if its history comes back from a backup.
        row.tier = link.damaged() ? ARCHIVED : WHOLE;
        row.url = link.damaged() ? null : options.url();
        row.title = options.title();
        row.externalId = options.externalId();
        row.tags = options.tags().isEmpty() ? null : Json.MAPPER.writeValueAsString(options.tags());
        row.extras = extras.equals(Extras.NONE) ? null : Json.MAPPER.writeValueAsString(extras);
        row.urlDigest = LinkOptions.digest(options.url());
        row.enabled = options.enabled();
        row.banned = link.banned();
        row.startsAt = Sql.millis(options.startsAt());
        row.expiresAt = Sql.millis(options.expiresAt());
        row.deletedAt = Sql.millis(link.deletedAt());
        row.maxClicks = options.maxClicks();
        row.granted = link.granted();
        row.importedClicks = link.importedClicks();
        row.createdAt = link.createdAt().toEpochMilli();
        row.updatedAt = link.updatedAt().toEpochMilli();
        row.reviewAt = lifecycle.nextReview(link, link.updatedAt()).toEpochMilli();
        row.requestId = link.requestId().bytes();
        row.userId = link.origin().userId();
        row.keyId = link.origin().keyId();
        row.importId = link.origin().importId();
        row.madeVia = link.origin().channel();
        row.madeOn = link.origin().device();
        row.madeFrom = link.origin().address();
        return row;
    }

    LinkKey key() {
        return LinkKey.of(domainId, code);
    }

    public Link toLink() {
        Extras more = extras == null ? Extras.NONE : Json.MAPPER.readValue(extras, Extras.class);
        LinkOptions options = new LinkOptions(
                requireNonNullElse(url, ""),
                title,
                groupId,
                tags == null ? List.of() : List.of(Json.MAPPER.readValue(tags, String[].class)),
                externalId,
                enabled,
                Sql.instant(startsAt),
                Sql.instant(expiresAt),
                more.fallbackUrl(),
                more.status() == 0 ? LinkOptions.DEFAULT_STATUS : more.status(),
                more.forwardQuery(),
                maxClicks,
                more.passwordHash(),
                more.confirm(),
                Json.orEmpty(more.rules()),
                Json.orEmpty(more.variants()),
                more.forwardPath(),
                more.preview(),
                more.clickIdParameter());
        return new Link(
                key(),
                workspaceId,
                version,
                tier == WHOLE ? Link.Tier.WHOLE : tier == ARCHIVED ? Link.Tier.ARCHIVED : Link.Tier.FORGOTTEN,
                options,
                banned,
                Sql.instant(deletedAt),
                granted,
                importedClicks,
                RequestId.of(requestId),
                new Origin(userId, keyId, madeVia, madeOn, madeFrom, importId),
                Instant.ofEpochMilli(createdAt),
                Instant.ofEpochMilli(updatedAt));
    }
}
