package io.linkshard.create.admin.abuse;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.web.Keyset;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The administrators' list of banned links. What visitors get follows the flag in the link's own row. */
@Component
final class LinkBanStore {
    private final LinkBanMapper mapper;
    private final Transactions transactions;

    LinkBanStore(LinkBanMapper mapper, Transactions transactions) {
        this.mapper = mapper;
        this.transactions = transactions;
    }

    List<LinkBanRow> list(Keyset from) {
        return transactions.onMain(() -> mapper.selectList(new QueryWrapper<LinkBanRow>()
                .gt("id", from.afterId())
                .orderByAsc("id")
                .last("LIMIT " + from.rows())));
    }

    /** A link that is listed already gets the new reason, and keeps its id and time. */
    LinkBanRow put(LinkKey key, @Nullable String reason, Instant now) {
        return transactions.onMain(() -> {
            mapper.put(key.domainId(), key.code().value(), reason, now);
            return mapper.selectOne(byKey(key));
        });
    }

    /** False if the link is not listed. */
    boolean remove(LinkKey key) {
        return transactions.onMain(() -> mapper.delete(byKey(key))) > 0;
    }

    private static QueryWrapper<LinkBanRow> byKey(LinkKey key) {
        return new QueryWrapper<LinkBanRow>()
                .eq("domain_id", key.domainId())
                .eq("code", key.code().value());
    }
}
