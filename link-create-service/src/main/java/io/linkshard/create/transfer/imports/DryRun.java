package io.linkshard.create.transfer.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.NewLink;
import io.linkshard.create.link.create.CreateResult;
import io.linkshard.create.link.create.LinkCreator;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Digests;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.Sql;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Foresees what a batch would do, given the links that exist and the codes that earlier rows would have taken. */
@Component
final class DryRun {
    private final LinkCreator creator;
    private final Servers servers;

    private record Claim(long url, long item) {}

    DryRun(LinkCreator creator, Servers servers) {
        this.creator = creator;
        this.servers = servers;
    }

    List<CreateResult> dryRun(long importId, List<NewLink> requests) {
        List<CreateResult> creations = new ArrayList<>(creator.dryRun(requests));
        Map<Integer, Long> keys = new LinkedHashMap<>();
        List<Object[]> claims = new ArrayList<>();
        for (int i = 0; i < requests.size(); i++) {
            NewLink request = requests.get(i);
            if (creations.get(i) instanceof CreateResult.Done done
                    && done.how() == CreateResult.How.CREATED
                    && (request.code().custom() != null || request.code().reuse())) {
                LinkKey key = done.link().key();
                long digest = digest(key.domainId() + "/" + key.code().value());
                keys.put(i, digest);
                claims.add(new Object[] {
                    importId,
                    digest,
                    digest(request.options().url()),
                    request.requestId().low()
                });
            }
        }
        if (claims.isEmpty()) {
            return creations;
        }
        Map<Long, Claim> firsts = claim(importId, claims, keys.values());
        keys.forEach((i, key) -> {
            NewLink request = requests.get(i);
            Claim first = requireNonNull(firsts.get(key));
            if (first.item() == request.requestId().low()) {
                return;
            }
            if (first.url() == digest(request.options().url())) {
                creations.set(
                        i,
                        new CreateResult.Done(
                                CreateResult.How.REUSED,
                                creations.get(i).orThrow().link()));
            } else if (request.code().custom() != null) {
                creations.set(
                        i,
                        new CreateResult.Failed(new ApiException(
                                ErrorType.CONFLICT,
                                Message.of(
                                        "imports.code-in-earlier-row",
                                        request.code().custom()))));
            }
        });
        return creations;
    }

    private Map<Long, Claim> claim(long importId, List<Object[]> claims, Collection<Long> keys) {
        JdbcTemplate jdbc = servers.main().jdbc();
        jdbc.batchUpdate("INSERT IGNORE INTO import_trial VALUES (?, ?, ?, ?)", claims);
        Map<Long, Claim> firsts = new HashMap<>();
        jdbc.query(
                "SELECT key_digest, url_digest, item FROM import_trial WHERE import_id = " + importId
                        + " AND key_digest IN (" + Sql.marks(keys.size()) + ")",
                row -> {
                    firsts.put(row.getLong(1), new Claim(row.getLong(2), row.getLong(3)));
                },
                keys.toArray());
        return firsts;
    }

    private static long digest(String text) {
        return ByteBuffer.wrap(Digests.sha256(text.getBytes(UTF_8))).getLong();
    }
}
