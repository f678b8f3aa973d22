/** What the API and the console do with webhooks and their deliveries. */
@NullMarked
package io.linkshard.create.webhook.manage;

import org.jspecify.annotations.NullMarked;
