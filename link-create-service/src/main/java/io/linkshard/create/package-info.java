/** The create service: the API, the console, the click consumer and the jobs. */
@NullMarked
package io.linkshard.create;

import org.jspecify.annotations.NullMarked;
