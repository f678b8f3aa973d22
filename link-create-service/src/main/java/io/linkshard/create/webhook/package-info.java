/** Tells a workspace's own systems what happened to its links. This package holds the model and the settings. */
@NullMarked
package io.linkshard.create.webhook;

import org.jspecify.annotations.NullMarked;
