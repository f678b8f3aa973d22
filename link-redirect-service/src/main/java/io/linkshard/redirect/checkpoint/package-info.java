/** What a node saves during an outage of the create service, so that it can be restarted in that outage. */
@NullMarked
package io.linkshard.redirect.checkpoint;

import org.jspecify.annotations.NullMarked;
