/** The HTTP routes for links. */
@NullMarked
package io.linkshard.create.linkapi;

import org.jspecify.annotations.NullMarked;
