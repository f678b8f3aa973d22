/** What the other modules stand on: MySQL, jobs, HTTP and the process. It knows nothing of links or users. */
@NullMarked
package io.linkshard.create.platform;

import org.jspecify.annotations.NullMarked;
