package io.linkshard.create.transfer.imports;

import io.linkshard.create.platform.message.Message;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What became of one row. A row that asks for several links can have both short URLs and an error. */
record RowResult(
        int row,
        int created,
        int existing,
        List<String> shortUrls,
        @Nullable Message error) {}
