/** Groups of links within a workspace, and the defaults they give to new links. */
@NullMarked
package io.linkshard.create.link.group;

import org.jspecify.annotations.NullMarked;
