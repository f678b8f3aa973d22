/** The OpenAPI description, made from the controllers, and the page to try it on. */
@NullMarked
package io.linkshard.create.platform.openapi;

import org.jspecify.annotations.NullMarked;
