/** Reads and writes links and their history in the sharded tables. */
@NullMarked
package io.linkshard.create.link.store;

import org.jspecify.annotations.NullMarked;
