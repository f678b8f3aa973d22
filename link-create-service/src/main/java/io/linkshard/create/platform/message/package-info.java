/** What the service tells its users, as codes and arguments that are worded in English or Chinese when shown. */
@NullMarked
package io.linkshard.create.platform.message;

import org.jspecify.annotations.NullMarked;
