/** Short codes, and the shard each belongs to. */
@NullMarked
package io.linkshard.common.code;

import org.jspecify.annotations.NullMarked;
