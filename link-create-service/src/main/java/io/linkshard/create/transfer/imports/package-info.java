/** Turns the rows of a file into links, as a job that can be tried, followed, cancelled and resumed. */
@NullMarked
package io.linkshard.create.transfer.imports;

import org.jspecify.annotations.NullMarked;
