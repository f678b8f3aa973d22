/** QR codes as PNG and SVG. */
@NullMarked
package io.linkshard.create.link.qr;

import org.jspecify.annotations.NullMarked;
