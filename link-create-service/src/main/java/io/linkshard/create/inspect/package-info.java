/** Shows an administrator what each store holds of one code. */
@NullMarked
package io.linkshard.create.inspect;

import org.jspecify.annotations.NullMarked;
