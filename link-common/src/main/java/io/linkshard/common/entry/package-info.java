/** What a redirect node knows: a link's cache entry, and the directory of domains and bans. */
@NullMarked
package io.linkshard.common.entry;

import org.jspecify.annotations.NullMarked;
