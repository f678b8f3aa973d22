/** Where links may lead, and the exact bytes that visitors are sent to. */
@NullMarked
package io.linkshard.create.shortdomain.destination;

import org.jspecify.annotations.NullMarked;
