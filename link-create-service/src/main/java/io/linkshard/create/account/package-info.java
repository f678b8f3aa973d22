/** Users, workspaces and API keys, and who a request comes from. */
@NullMarked
package io.linkshard.create.account;

import org.jspecify.annotations.NullMarked;
