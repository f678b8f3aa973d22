/** Clicks: counts them from Kafka, stores them, and answers reports and usage. */
@NullMarked
package io.linkshard.create.analytics;

import org.jspecify.annotations.NullMarked;
