/** What every HTTP route shares: request ids, JSON, and the caller's address. */
@NullMarked
package io.linkshard.create.platform.web;

import org.jspecify.annotations.NullMarked;
