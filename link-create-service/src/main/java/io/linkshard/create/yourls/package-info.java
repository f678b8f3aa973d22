/** The API of YOURLS, {@code yourls-api.php}, over our own commands, so that its clients go on working. */
@NullMarked
package io.linkshard.create.yourls;

import org.jspecify.annotations.NullMarked;
