/** The audit log: who did what, and when. Entries are only ever added. */
@NullMarked
package io.linkshard.create.account.audit;

import org.jspecify.annotations.NullMarked;
