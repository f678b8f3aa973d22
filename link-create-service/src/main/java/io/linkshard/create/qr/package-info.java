/** QR codes as PNG and SVG. */
@NullMarked
package io.linkshard.create.qr;

import org.jspecify.annotations.NullMarked;
