/** Child processes that can be started, signalled and restarted, and that never outlive their parent. */
@NullMarked
package io.linkshard.local.process;

import org.jspecify.annotations.NullMarked;
