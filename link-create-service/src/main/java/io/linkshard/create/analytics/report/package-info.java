/** Statistics, single clicks and usage: the queries and their routes. */
@NullMarked
package io.linkshard.create.analytics.report;

import org.jspecify.annotations.NullMarked;
