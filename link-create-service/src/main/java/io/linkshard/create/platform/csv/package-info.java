/** Writes CSV that spreadsheets open correctly and never run. */
@NullMarked
package io.linkshard.create.platform.csv;

import org.jspecify.annotations.NullMarked;
