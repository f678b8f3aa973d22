/** The connection to Redis, Sentinel or Cluster. */
@NullMarked
package io.linkshard.common.redis;

import org.jspecify.annotations.NullMarked;
