/** What a form holds, and how it becomes one of the API's requests. */
@NullMarked
package io.linkshard.create.console.form;

import org.jspecify.annotations.NullMarked;
