/** Private MySQL, Redis and Kafka servers on the loopback address. */
@NullMarked
package io.linkshard.local.server;

import org.jspecify.annotations.NullMarked;
