/** What both services must agree on; its sub-packages hold one agreement each. */
@NullMarked
package io.linkshard.common;

import org.jspecify.annotations.NullMarked;
