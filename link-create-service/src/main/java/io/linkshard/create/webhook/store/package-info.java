/** The tables: webhooks and their deliveries on the main server, and events that wait beside their cause. */
@NullMarked
package io.linkshard.create.webhook.store;

import org.jspecify.annotations.NullMarked;
