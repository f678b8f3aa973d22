/** Statistics as pages show them. */
@NullMarked
package io.linkshard.create.console.page.report;

import org.jspecify.annotations.NullMarked;
