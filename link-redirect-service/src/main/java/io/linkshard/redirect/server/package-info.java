/** Puts visitors' requests and answers on the wire, ahead of WebFlux's dispatcher. */
@NullMarked
package io.linkshard.redirect.server;

import org.jspecify.annotations.NullMarked;
