/** What both services must agree on. */
@NullMarked
package io.linkshard.common;

import org.jspecify.annotations.NullMarked;
