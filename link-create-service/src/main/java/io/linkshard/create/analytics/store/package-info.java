/** How visits and their sums are packed into rows, for the consumer that writes and the queries that read them. */
@NullMarked
package io.linkshard.create.analytics.store;

import org.jspecify.annotations.NullMarked;
