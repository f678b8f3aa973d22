/** The HTTP routes for links. */
@NullMarked
package io.linkshard.create.link.web;

import org.jspecify.annotations.NullMarked;
