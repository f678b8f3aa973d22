/** The API's routes for a caller's own account and workspace, and the check of the key on every API request. */
@NullMarked
package io.linkshard.create.account.web;

import org.jspecify.annotations.NullMarked;
