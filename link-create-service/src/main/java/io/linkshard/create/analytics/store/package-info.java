/**
 * Where clicks are kept in MySQL: the click log, which has a row for each visit, and tallies, which hold the sums.
 *
 * <p>{@link io.linkshard.create.analytics.store.ClickWriteStore} counts each click once. {@link
 * io.linkshard.create.analytics.store.TallyRows} explains the stored formats, and how they grow.
 */
@NullMarked
package io.linkshard.create.analytics.store;

import org.jspecify.annotations.NullMarked;
