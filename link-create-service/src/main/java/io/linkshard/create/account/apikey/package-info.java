/** API keys: making and revoking them, and finding whose a request's key is. */
@NullMarked
package io.linkshard.create.account.apikey;

import org.jspecify.annotations.NullMarked;
