/** The HTTP API that redirect nodes call on the create service. */
@NullMarked
package io.linkshard.common.internal;

import org.jspecify.annotations.NullMarked;
