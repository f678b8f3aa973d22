/** The click event and its Kafka topic. */
@NullMarked
package io.linkshard.common.click;

import org.jspecify.annotations.NullMarked;
