/** What every HTTP route shares: request ids, JSON, the caller's address, and limits against overload. */
@NullMarked
package io.linkshard.create.platform.web;

import org.jspecify.annotations.NullMarked;
