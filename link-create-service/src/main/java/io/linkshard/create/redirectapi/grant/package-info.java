/** Lets single visits through limited and password links. */
@NullMarked
package io.linkshard.create.redirectapi.grant;

import org.jspecify.annotations.NullMarked;
