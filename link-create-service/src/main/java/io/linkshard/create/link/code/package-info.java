/** The ways to make a code. */
@NullMarked
package io.linkshard.create.link.code;

import org.jspecify.annotations.NullMarked;
