/** The pages of an import. */
@NullMarked
package io.linkshard.create.console.page.imports;

import org.jspecify.annotations.NullMarked;
