/** The REST API of Shlink, over our own commands, so that its clients go on working. */
@NullMarked
package io.linkshard.create.shlink;

import org.jspecify.annotations.NullMarked;
