/** Creates links: picks a code, keeps to the quota, and commits concurrent creates together. */
@NullMarked
package io.linkshard.create.link.create;

import org.jspecify.annotations.NullMarked;
