/** The one reader of GeoIP files. */
@NullMarked
package io.linkshard.common.geo;

import org.jspecify.annotations.NullMarked;
