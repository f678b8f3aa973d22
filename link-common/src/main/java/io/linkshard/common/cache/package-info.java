/**
 * The shared cache in Redis: entries, null markers, locks and the Bloom filter. docs/architecture.md says why its
 * answers can be trusted.
 */
@NullMarked
package io.linkshard.common.cache;

import org.jspecify.annotations.NullMarked;
