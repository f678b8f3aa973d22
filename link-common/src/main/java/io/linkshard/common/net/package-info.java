/** Who is calling: addresses behind proxies, and their masked form. */
@NullMarked
package io.linkshard.common.net;

import org.jspecify.annotations.NullMarked;
