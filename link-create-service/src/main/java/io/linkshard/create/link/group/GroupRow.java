package io.linkshard.create.link.group;

import static java.util.Objects.requireNonNull;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import io.linkshard.create.link.code.AlphabetChoice;
import io.linkshard.create.link.code.Strategy;
import org.jspecify.annotations.Nullable;

/** A row of {@code link_group}, field for column. */
@TableName("link_group")
final class GroupRow {
    @TableId(type = IdType.AUTO)
    @Nullable
    Long id;

    long workspaceId;

    @Nullable
    String name;

    @Nullable
    Integer domainId;

    @Nullable
    Strategy strategy;

    @Nullable
    Integer codeLength;

    @Nullable
    AlphabetChoice alphabet;

    long createdAt;

    Group toGroup() {
        return new Group(requireNonNull(id), workspaceId, name, domainId, strategy, codeLength, alphabet);
    }
}
