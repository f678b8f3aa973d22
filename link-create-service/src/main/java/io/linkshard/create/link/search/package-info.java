/** Finding a workspace's links by filter, newest first, across all shards. */
@NullMarked
package io.linkshard.create.link.search;

import org.jspecify.annotations.NullMarked;
