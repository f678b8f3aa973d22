/** Reports and the click log, as the API and the console ask for them. */
@NullMarked
package io.linkshard.create.analytics.report;

import org.jspecify.annotations.NullMarked;
