/** Erases a person, by their external id, from everything that a workspace has stored. */
@NullMarked
package io.linkshard.create.erasure;

import org.jspecify.annotations.NullMarked;
