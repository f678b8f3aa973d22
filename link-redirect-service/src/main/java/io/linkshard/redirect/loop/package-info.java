/** The event loops that all of a node's network traffic shares. */
@NullMarked
package io.linkshard.redirect.loop;

import org.jspecify.annotations.NullMarked;
