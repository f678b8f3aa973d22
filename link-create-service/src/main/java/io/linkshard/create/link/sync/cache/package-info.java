/** Keeps Redis up to date: write-through, the relay of the change log, and the Bloom filters. */
@NullMarked
package io.linkshard.create.link.sync.cache;

import org.jspecify.annotations.NullMarked;
