/** Each shard's gapless log of writes, from which Redis and the redirect nodes catch up. */
@NullMarked
package io.linkshard.create.link.sync.changelog;

import org.jspecify.annotations.NullMarked;
