/** Sending mail over SMTP. */
@NullMarked
package io.linkshard.create.platform.mail;

import org.jspecify.annotations.NullMarked;
