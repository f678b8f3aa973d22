/** Turns what was committed, in the outbox and the change log, into deliveries. */
@NullMarked
package io.linkshard.create.webhook.relay;

import org.jspecify.annotations.NullMarked;
