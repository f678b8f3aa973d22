/** Moves ended and idle links to history, brings them back, and forgets them after retention. */
@NullMarked
package io.linkshard.create.link.lifecycle;

import org.jspecify.annotations.NullMarked;
