/** Invitations to a workspace, by a link that works once. */
@NullMarked
package io.linkshard.create.account.invitation;

import org.jspecify.annotations.NullMarked;
