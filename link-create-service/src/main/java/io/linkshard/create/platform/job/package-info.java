/** Background work that runs on one instance at a time. */
@NullMarked
package io.linkshard.create.platform.job;

import org.jspecify.annotations.NullMarked;
