/** Every way in, a user's own account, sessions in MySQL, CSRF protection and security headers. */
@NullMarked
package io.linkshard.create.console.session;

import org.jspecify.annotations.NullMarked;
