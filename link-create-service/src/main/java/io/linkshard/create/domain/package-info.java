/** Short domains and deny lists: the directory that redirect nodes follow, and the destinations it forbids. */
@NullMarked
package io.linkshard.create.domain;

import org.jspecify.annotations.NullMarked;
