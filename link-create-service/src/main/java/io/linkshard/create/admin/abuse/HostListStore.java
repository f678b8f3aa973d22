package io.linkshard.create.admin.abuse;

import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.shortdomain.Domains;
import java.util.List;
import org.springframework.stereotype.Component;

/** The host lists in MySQL. They are part of the directory that nodes hold, so a write goes through {@link Domains}. */
@Component
final class HostListStore {
    private final HostListMapper mapper;
    private final Domains domains;
    private final Transactions transactions;

    HostListStore(HostListMapper mapper, Domains domains, Transactions transactions) {
        this.mapper = mapper;
        this.domains = domains;
        this.transactions = transactions;
    }

    List<HostLists.ListedHost> list(HostListKind kind, Keyset from) {
        return transactions.onMain(() -> mapper.list(table(kind), from.afterName(), from.rows()));
    }

    void put(HostListKind kind, HostLists.ListedHost listed) {
        domains.change(() -> mapper.put(table(kind), listed));
    }

    /** False if the host is not on the list. */
    boolean remove(HostListKind kind, String host) {
        return domains.change(() -> mapper.remove(table(kind), host)) > 0;
    }

    private static String table(HostListKind kind) {
        return switch (kind) {
            case BLOCKED -> "blocked_host";
            case ALLOWED -> "allowed_host";
        };
    }
}
