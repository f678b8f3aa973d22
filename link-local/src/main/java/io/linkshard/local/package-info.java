/** The launcher: runs the whole system on one machine and keeps it running. */
@NullMarked
package io.linkshard.local;

import org.jspecify.annotations.NullMarked;
