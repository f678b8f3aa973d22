/** Creates links: picks a code, keeps to the quota, and reuses an equal link where that is allowed. */
@NullMarked
package io.linkshard.create.link.create;

import org.jspecify.annotations.NullMarked;
