package io.linkshard.create.shortdomain;

import io.linkshard.create.platform.mysql.Transactions;
import java.util.Set;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** The directory's version, and the lists that it holds beside the domains: banned users, blocked and allowed hosts. */
@Component
final class DirectoryStore {
    private final DirectoryMapper mapper;
    private final Transactions transactions;

    DirectoryStore(DirectoryMapper mapper, Transactions transactions) {
        this.mapper = mapper;
        this.transactions = transactions;
    }

    /** Raises the version and runs the work in one transaction. The version's row lock makes changes take turns. */
    <T> T change(Supplier<T> work) {
        return transactions.onMain(() -> {
            mapper.raiseVersion();
            return work.get();
        });
    }

    long version() {
        return mapper.version();
    }

    Set<Long> bannedUsers() {
        return Set.copyOf(mapper.bannedUsers());
    }

    Set<String> blockedHosts() {
        return Set.copyOf(mapper.blockedHosts());
    }

    Set<String> allowedHosts() {
        return Set.copyOf(mapper.allowedHosts());
    }
}
