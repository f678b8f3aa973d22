/** Reads bodies, queries, forms and rows into request records, and reports all that is wrong with them at once. */
@NullMarked
package io.linkshard.create.platform.input;

import org.jspecify.annotations.NullMarked;
