package io.linkshard.create.shortdomain;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.conditions.update.UpdateWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Component;

/** Writes short domains and their grants. Call it inside {@link Domains#change}, or no instance will notice. */
@Component
final class DomainStore {
    private final DomainMapper domains;
    private final DomainGrantMapper grants;
    private final DomainOptionMapper options;
    private final Clock clock;

    /** The fields of a domain that one edit sets. No other is written, so a concurrent edit of another one survives. */
    static final class Changes {
        private final Map<String, @Nullable Object> columns = new LinkedHashMap<>();
        private final Map<String, @Nullable Object> options = new LinkedHashMap<>();

        Changes scheme(Scheme scheme) {
            return set("url_scheme", scheme.inUrl());
        }

        Changes rootUrl(@Nullable String url) {
            return set("root_url", url);
        }

        Changes notFoundUrl(@Nullable String url) {
            return set("not_found_url", url);
        }

        Changes retired(boolean retired) {
            return set("retired", retired);
        }

        Changes ignoreCase(boolean ignore) {
            options.put("ignore_case", ignore);
            return this;
        }

        Changes appleAppSiteAssociation(@Nullable String json) {
            options.put("apple_app_site_association", json);
            return this;
        }

        Changes assetLinks(@Nullable String json) {
            options.put("asset_links", json);
            return this;
        }

        /** Whether it sets more than {@link DomainOptions}. */
        boolean needsRow() {
            return !columns.isEmpty();
        }

        private Changes set(String column, @Nullable Object value) {
            columns.put(column, value);
            return this;
        }
    }

    DomainStore(DomainMapper domains, DomainGrantMapper grants, DomainOptionMapper options, Clock clock) {
        this.options = options;
        this.domains = domains;
        this.grants = grants;
        this.clock = clock;
    }

    /** Returns false if the host is registered already. */
    boolean insert(String host, Scheme scheme, @Nullable String rootUrl, @Nullable String notFoundUrl) {
        DomainRow row = new DomainRow();
        row.host = host;
        row.urlScheme = scheme.inUrl();
        row.rootUrl = rootUrl;
        row.notFoundUrl = notFoundUrl;
        row.createdAt = clock.millis();
        return insertIfAbsent(domains, row);
    }

    /** Returns whether anything was written. */
    boolean update(int id, Changes changes) {
        if (!changes.options.isEmpty()) {
            options.insertIfAbsent(id);
            changes.options.forEach((column, value) -> options.set(id, column, value));
        }
        UpdateWrapper<DomainRow> update = new UpdateWrapper<DomainRow>().eq("id", id);
        changes.columns.forEach(update::set);
        return (changes.needsRow() && domains.update(update) > 0) || !changes.options.isEmpty();
    }

    /** Returns false if the workspace had the grant already. */
    boolean grant(int domainId, long workspaceId) {
        DomainGrantRow row = new DomainGrantRow();
        row.domainId = domainId;
        row.workspaceId = workspaceId;
        return insertIfAbsent(grants, row);
    }

    /** Returns false if the workspace had no such grant. */
    boolean revoke(int domainId, long workspaceId) {
        return grants.delete(new QueryWrapper<DomainGrantRow>()
                        .eq("domain_id", domainId)
                        .eq("workspace_id", workspaceId))
                > 0;
    }

    private static <T> boolean insertIfAbsent(BaseMapper<T> mapper, T row) {
        try {
            return mapper.insert(row) > 0;
        } catch (DuplicateKeyException e) {
            return false;
        }
    }
}
