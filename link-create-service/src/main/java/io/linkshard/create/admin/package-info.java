/** What only administrators do: manage users and workspaces, ban, inspect, and run jobs. */
@NullMarked
package io.linkshard.create.admin;

import org.jspecify.annotations.NullMarked;
