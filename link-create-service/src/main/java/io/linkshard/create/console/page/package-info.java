/** What every page needs: its request, the answer to a submitted form, and error pages. */
@NullMarked
package io.linkshard.create.console.page;

import org.jspecify.annotations.NullMarked;
