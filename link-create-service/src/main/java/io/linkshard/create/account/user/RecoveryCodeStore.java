package io.linkshard.create.account.user;

import io.linkshard.create.account.SecretTokens;
import java.util.List;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Recovery codes in MySQL, as hashes. Callers supply the transaction. */
@Component
final class RecoveryCodeStore {
    private final JdbcClient jdbc;

    RecoveryCodeStore(DataSource dataSource) {
        jdbc = JdbcClient.create(dataSource);
    }

    void replace(long userId, List<String> codes) {
        jdbc.sql("DELETE FROM recovery_code WHERE user_id = ?").param(userId).update();
        codes.forEach(code -> jdbc.sql("INSERT INTO recovery_code (user_id, code_hash) VALUES (?, ?)")
                .params(userId, SecretTokens.hash(code))
                .update());
    }

    /** False if the user has no such code, or has used it. */
    boolean use(long userId, String code) {
        return jdbc.sql("DELETE FROM recovery_code WHERE user_id = ? AND code_hash = ?")
                        .params(userId, SecretTokens.hash(code))
                        .update()
                > 0;
    }

    int count(long userId) {
        return jdbc.sql("SELECT COUNT(*) FROM recovery_code WHERE user_id = ?")
                .param(userId)
                .query(Integer.class)
                .single();
    }
}
