/** The web console: pages rendered on the server, over the same application classes as the API. */
@NullMarked
package io.linkshard.create.console;

import org.jspecify.annotations.NullMarked;
