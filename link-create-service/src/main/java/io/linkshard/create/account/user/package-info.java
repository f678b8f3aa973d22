/** Users and their passwords: registration, signing in, second factors, reset links, and the first administrator. */
@NullMarked
package io.linkshard.create.account.user;

import org.jspecify.annotations.NullMarked;
