/** The administrators' pages. The classes that they call check the right. */
@NullMarked
package io.linkshard.create.console.page.admin;

import org.jspecify.annotations.NullMarked;
