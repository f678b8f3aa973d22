/** Calls to the create service, each with a time limit and a bound on how many may wait. */
@NullMarked
package io.linkshard.redirect.upstream;

import org.jspecify.annotations.NullMarked;
