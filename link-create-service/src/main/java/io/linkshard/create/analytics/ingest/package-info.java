/** The consumer that takes clicks from Kafka and counts each once in MySQL. */
@NullMarked
package io.linkshard.create.analytics.ingest;

import org.jspecify.annotations.NullMarked;
