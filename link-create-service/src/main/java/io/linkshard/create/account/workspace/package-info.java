/** Workspaces and their members. */
@NullMarked
package io.linkshard.create.account.workspace;

import org.jspecify.annotations.NullMarked;
