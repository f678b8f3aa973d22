/** Statistics, single clicks and usage: the queries and their routes. */
@NullMarked
package io.linkshard.create.stats;

import org.jspecify.annotations.NullMarked;
