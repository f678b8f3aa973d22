/** Links: what they are, how they are stored, made and changed. */
@NullMarked
package io.linkshard.create.link;

import org.jspecify.annotations.NullMarked;
