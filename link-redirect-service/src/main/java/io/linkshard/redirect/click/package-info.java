/** Carries each click from the event loop to Kafka, by way of the disk when Kafka is slow or away. */
@NullMarked
package io.linkshard.redirect.click;

import org.jspecify.annotations.NullMarked;
