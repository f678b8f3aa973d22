package io.linkshard.create.account.signon;

import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Which user each issuer and subject is. Callers supply the transaction. */
@Component
final class IdentityStore {
    private final JdbcClient jdbc;

    IdentityStore(DataSource dataSource) {
        jdbc = JdbcClient.create(dataSource);
    }

    Optional<Long> userOf(String issuer, String subject) {
        return jdbc.sql("SELECT user_id FROM user_identity WHERE issuer = ? AND subject = ?")
                .params(issuer, subject)
                .query(Long.class)
                .optional();
    }

    /** False if the identity has a user already. */
    boolean insert(String issuer, String subject, long userId) {
        try {
            return jdbc.sql("INSERT INTO user_identity (issuer, subject, user_id) VALUES (?, ?, ?)")
                            .params(issuer, subject, userId)
                            .update()
                    > 0;
        } catch (DuplicateKeyException e) {
            return false;
        }
    }

    void delete(String issuer, String subject) {
        jdbc.sql("DELETE FROM user_identity WHERE issuer = ? AND subject = ?")
                .params(issuer, subject)
                .update();
    }
}
