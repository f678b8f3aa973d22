package io.linkshard.create.console.session;

import io.linkshard.create.platform.mysql.Servers;
import java.time.Duration;
import java.time.Instant;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.session.jdbc.JdbcIndexedSessionRepository;
import org.springframework.session.jdbc.MySqlJdbcIndexedSessionRepositoryCustomizer;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** The sessions in MySQL's main database, through Spring Session. */
@Component
final class SessionStore {
    private final Servers servers;

    SessionStore(Servers servers) {
        this.servers = servers;
    }

    JdbcIndexedSessionRepository repository(Duration timeout) {
        DataSource main = servers.main().dataSource();
        var repository = new JdbcIndexedSessionRepository(
                new JdbcTemplate(main), new TransactionTemplate(new JdbcTransactionManager(main)));
        repository.setDefaultMaxInactiveInterval(timeout);
        repository.setConversionService(SessionCodec.conversions());
        new MySqlJdbcIndexedSessionRepositoryCustomizer().customize(repository);
        return repository;
    }

    /** Returns how many were deleted. */
    int deleteExpired(Instant now, int limit) {
        return servers.main()
                .jdbc()
                .update("DELETE FROM SPRING_SESSION WHERE EXPIRY_TIME < ? LIMIT ?", now.toEpochMilli(), limit);
    }
}
