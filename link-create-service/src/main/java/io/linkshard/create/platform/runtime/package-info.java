/** What an instance is started to do: its roles, or one command. */
@NullMarked
package io.linkshard.create.platform.runtime;

import org.jspecify.annotations.NullMarked;
