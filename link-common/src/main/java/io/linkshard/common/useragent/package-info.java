/** The one classifier of User-Agent headers: device, operating system, and person or bot. */
@NullMarked
package io.linkshard.common.useragent;

import org.jspecify.annotations.NullMarked;
