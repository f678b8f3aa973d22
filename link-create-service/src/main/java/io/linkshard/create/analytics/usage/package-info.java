/** What a workspace used in each month. */
@NullMarked
package io.linkshard.create.analytics.usage;

import org.jspecify.annotations.NullMarked;
