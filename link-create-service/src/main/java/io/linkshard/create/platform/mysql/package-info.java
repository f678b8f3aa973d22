/** The MySQL servers: which holds which shard, their schema, their health, and ShardingSphere on top. */
@NullMarked
package io.linkshard.create.platform.mysql;

import org.jspecify.annotations.NullMarked;
