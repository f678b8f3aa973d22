package io.linkshard.create.transfer.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.NewLink;
import io.linkshard.create.link.create.CreateResult;
import io.linkshard.create.link.create.LinkCreator;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Digests;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Predicts what a batch would do, given the links that exist and the codes that earlier rows would have taken. */
@Component
final class DryRun {
    private final LinkCreator creator;
    private final DryRunStore store;

    DryRun(LinkCreator creator, DryRunStore store) {
        this.creator = creator;
        this.store = store;
    }

    List<CreateResult> predict(long importId, List<NewLink> requests) {
        List<CreateResult> results = new ArrayList<>(creator.dryRun(requests));
        Map<Integer, DryRunStore.Claim> claims = new LinkedHashMap<>();
        for (int i = 0; i < requests.size(); i++) {
            NewLink request = requests.get(i);
            if (results.get(i) instanceof CreateResult.Done done
                    && done.how() == CreateResult.How.CREATED
                    && (request.code().custom() != null || request.code().reuse())) {
                LinkKey key = done.link().key();
                long digest = digest(key.domainId() + "/" + key.code().value());
                claims.put(
                        i,
                        new DryRunStore.Claim(
                                digest,
                                digest(request.options().url()),
                                request.requestId().low()));
            }
        }
        Map<Long, DryRunStore.Claim> firsts = store.claim(importId, claims.values());
        claims.forEach((i, claim) -> {
            NewLink request = requests.get(i);
            DryRunStore.Claim first = requireNonNull(firsts.get(claim.key()));
            if (first.item() == claim.item()) {
                return;
            }
            if (first.url() == claim.url()) {
                results.set(
                        i,
                        new CreateResult.Done(
                                CreateResult.How.REUSED,
                                results.get(i).orThrow().link()));
            } else if (request.code().custom() != null) {
                results.set(
                        i,
                        new CreateResult.Failed(new ApiException(
                                ErrorType.CONFLICT,
                                Message.of(
                                        "imports.code-in-earlier-row",
                                        request.code().custom()))));
            }
        });
        return results;
    }

    private static long digest(String text) {
        return ByteBuffer.wrap(Digests.sha256(text.getBytes(UTF_8))).getLong();
    }
}
