/** Sample links and clicks, for a first look at the console. */
@NullMarked
package io.linkshard.local.demo;

import org.jspecify.annotations.NullMarked;
