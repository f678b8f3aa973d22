/** Errors as RFC 9457 problem documents, and the strict reading of requests that produces them. */
@NullMarked
package io.linkshard.create.platform.problem;

import org.jspecify.annotations.NullMarked;
