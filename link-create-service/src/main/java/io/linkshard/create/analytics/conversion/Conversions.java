package io.linkshard.create.analytics.conversion;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.audit.AuditLog;
import io.linkshard.create.analytics.store.ConversionStore;
import io.linkshard.create.analytics.store.StoredConversion;
import io.linkshard.create.link.Revenue;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Digests;
import io.linkshard.create.platform.mysql.Installation;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.shortdomain.Domains;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Takes in and deletes conversions, for the API and the console. It checks the caller's role itself. */
@Component
public final class Conversions {
    /** The job leaves a new conversion to the request that brought it for so long. */
    private static final Duration HEAD_START = Duration.ofSeconds(2);

    private final ConversionRequests requests;
    private final ReceiptStore receipts;
    private final ConversionStore store;
    private final Attributor attributor;
    private final Installation installation;
    private final Domains domains;
    private final AuditLog audit;

    /** @param created false if the workspace had sent the id before */
    public record Recorded(ConversionReceipt receipt, boolean created) {}

    Conversions(
            ConversionRequests requests,
            ReceiptStore receipts,
            ConversionStore store,
            Attributor attributor,
            Installation installation,
            Domains domains,
            AuditLog audit) {
        this.requests = requests;
        this.receipts = receipts;
        this.store = store;
        this.attributor = attributor;
        this.installation = installation;
        this.domains = domains;
        this.audit = audit;
    }

    /** A repeat is answered with the first, also when its link has been deleted since. */
    public Recorded record(Caller caller, Input<NewConversion> input) {
        long workspaceId = caller.require(Role.EDITOR).workspaceId();
        ConversionRequests.Checked request = requests.check(input);
        String id = request.given().id();
        String digest = digest(workspaceId, id);
        boolean created = false;
        if (receipts.find(workspaceId, digest).isEmpty()) {
            PendingConversion pending = requests.resolve(caller, request);
            ReceiptStore.Receipt receipt = new ReceiptStore.Receipt(workspaceId, digest, null, pending);
            created = receipts.insert(receipt, pending.receivedAt().plus(HEAD_START));
            if (created) {
                attributor.attempt(receipt);
            }
        }
        return new Recorded(view(id, require(workspaceId, digest)), created);
    }

    /** For a refund or a mistake. The id can then be sent again. */
    public void delete(Caller caller, String id) {
        long workspaceId = caller.require(Role.EDITOR).workspaceId();
        ReceiptStore.Receipt receipt = require(workspaceId, digest(workspaceId, id));
        if (receipt.link() == null) {
            // A crash may have stored it with a link that the receipt does not name yet.
            attributor.attempt(receipt);
        }
        AtomicReference<String> code = new AtomicReference<>("");
        receipts.locked(receipt, current -> {
            if (current.link() != null) {
                store.delete(current.link(), current.digest());
                code.set(current.link().code().value());
            }
            receipts.delete(current);
        });
        // By its link, since a sender's id may name a person.
        audit.record(caller, "conversion.deleted", requireNonNull(code.get()));
    }

    private ReceiptStore.Receipt require(long workspaceId, String digest) {
        return receipts.find(workspaceId, digest).orElseThrow(Conversions::notFound);
    }

    private ConversionReceipt view(String id, ReceiptStore.Receipt receipt) {
        LinkKey link = receipt.link();
        if (link == null) {
            PendingConversion pending = requireNonNull(receipt.pending());
            return view(id, pending.name(), pending.amount(), pending.time(), pending.clickId(), null);
        }
        StoredConversion stored = store.find(link, receipt.digest()).orElseThrow(Conversions::notFound);
        return view(id, stored.name(), stored.amount(), stored.time(), stored.clickId(), link);
    }

    private ConversionReceipt view(
            String id,
            String name,
            @Nullable Revenue sum,
            Instant time,
            @Nullable String clickId,
            @Nullable LinkKey link) {
        return new ConversionReceipt(
                id,
                name,
                sum == null ? null : sum.amount(),
                sum == null ? null : sum.currency(),
                time,
                clickId,
                link == null ? null : link.code().value(),
                link == null ? null : domains.byId(link.domainId()).host());
    }

    /** Keyed, so that it tells nothing of an id that has been erased, and still knows a repeat. */
    private String digest(long workspaceId, String id) {
        return HexFormat.of()
                .formatHex(
                        Digests.sha256(installation.key("conversions"), (workspaceId + ":" + id).getBytes(UTF_8)),
                        0,
                        16);
    }

    private static ApiException notFound() {
        return ApiException.notFound(Message.of("conversion.no-such-conversion"));
    }
}
