/** Sends deliveries to receivers, retries them, and keeps the log within its bounds. */
@NullMarked
package io.linkshard.create.webhook.send;

import org.jspecify.annotations.NullMarked;
