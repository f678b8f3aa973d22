/** Takes in conversions, and finds the link and the click that each belongs to. Reports read them from the store. */
@NullMarked
package io.linkshard.create.analytics.conversion;

import org.jspecify.annotations.NullMarked;
