/** Short domains and deny lists: the directory that redirect nodes follow, and the destinations it forbids. */
@NullMarked
package io.linkshard.create.shortdomain;

import org.jspecify.annotations.NullMarked;
