/** The administrators' routes for users, workspaces and jobs. */
@NullMarked
package io.linkshard.create.admin;

import org.jspecify.annotations.NullMarked;
