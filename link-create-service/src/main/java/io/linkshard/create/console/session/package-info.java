/** Signing in and out, sessions in MySQL, CSRF protection and security headers. */
@NullMarked
package io.linkshard.create.console.session;

import org.jspecify.annotations.NullMarked;
