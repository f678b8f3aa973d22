/** How much a caller may ask for: rates, shared through Redis, and monthly link quotas, kept in MySQL. */
@NullMarked
package io.linkshard.create.account.limit;

import org.jspecify.annotations.NullMarked;
