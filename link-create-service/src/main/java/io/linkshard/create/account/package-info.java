/** Who a request comes from and with which role, and the rules for names that all parts of an account share. */
@NullMarked
package io.linkshard.create.account;

import org.jspecify.annotations.NullMarked;
