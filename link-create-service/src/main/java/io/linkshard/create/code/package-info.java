/** The ways to make a code. */
@NullMarked
package io.linkshard.create.code;

import org.jspecify.annotations.NullMarked;
