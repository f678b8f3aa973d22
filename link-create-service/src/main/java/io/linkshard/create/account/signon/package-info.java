/** Single sign-on with OpenID Connect. */
@NullMarked
package io.linkshard.create.account.signon;

import org.jspecify.annotations.NullMarked;
