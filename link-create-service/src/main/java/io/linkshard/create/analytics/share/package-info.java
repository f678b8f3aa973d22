/** Reports that people without an account may read. */
@NullMarked
package io.linkshard.create.analytics.share;

import org.jspecify.annotations.NullMarked;
