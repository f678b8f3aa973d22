package io.linkshard.create.link.bulk;

import io.linkshard.create.link.Origin;
import io.linkshard.create.link.search.LinkFilter;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a bulk edit is to do, as it is stored.
 *
 * @param patch null to delete the links
 * @param passwordHash of the password that the patch sets, which itself is never stored
 */
record Task(
        LinkFilter filter,
        @Nullable ObjectNode patch,
        @Nullable String passwordHash,
        Origin by) {}
