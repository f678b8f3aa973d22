/** The consumer that takes clicks from Kafka and counts each once in MySQL. */
@NullMarked
package io.linkshard.create.click;

import org.jspecify.annotations.NullMarked;
