package io.linkshard.create.transfer.imports;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import io.linkshard.common.Json;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.RequestId;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.Message;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of {@code import_job}. */
@TableName("import_job")
final class ImportRow {
    @TableId(type = IdType.AUTO)
    @Nullable
    Long id;

    long workspaceId;
    String state = "";

    @Nullable
    String name;

    byte[] seed = {};
    byte @Nullable [] retryKey;
    boolean dryRun;
    String plan = "";
    String origin = "";
    int totalRows;
    int nextRow;
    int created;
    int existing;
    int failed;
    int clicksAdded;
    int clicksExisting;
    boolean cancelAsked;
    int faults;
    long retryAt;

    @Nullable
    String failure;

    @Nullable
    String encodedFailure;

    Instant createdAt = Instant.EPOCH;

    @Nullable
    Instant finishedAt;

    @Nullable
    Instant eraseAt;

    Import toImport() {
        Origin by = Json.MAPPER.readValue(origin, Origin.class);
        ImportPlan parsed = ImportPlan.fromJson(plan);
        return new Import(
                requireNonNull(id),
                workspaceId,
                Text.parseChoice(state, Import.State.class),
                name,
                RequestId.of(seed),
                dryRun,
                parsed,
                new Origin(
                        by.userId(),
                        by.keyId(),
                        by.channel(),
                        by.device(),
                        by.address(),
                        requireNonNullElse(parsed.campaign(), id)),
                totalRows,
                nextRow,
                created,
                existing,
                failed,
                clicksAdded,
                clicksExisting,
                cancelAsked,
                faults,
                failure == null ? null : Message.decode(failure, encodedFailure),
                createdAt,
                finishedAt,
                eraseAt);
    }
}
