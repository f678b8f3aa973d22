/** A workspace's settings. The classes that the pages call check the role. */
@NullMarked
package io.linkshard.create.console.page.settings;

import org.jspecify.annotations.NullMarked;
