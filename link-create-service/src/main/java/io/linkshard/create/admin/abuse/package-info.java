/** What administrators do about abuse: bans of links and users, and lists of destination hosts. */
@NullMarked
package io.linkshard.create.admin.abuse;

import org.jspecify.annotations.NullMarked;
