/** Words, numbers and times in the viewer's language and time zone. */
@NullMarked
package io.linkshard.create.console.i18n;

import org.jspecify.annotations.NullMarked;
