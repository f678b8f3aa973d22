/**
 * Tells mail scanners from people by what they do, and lets people correct that.
 *
 * <p>Every click is counted as it comes. {@link io.linkshard.create.analytics.scanner.ScannerCheckJob} then looks at the
 * last seconds of all consumers together, and moves what {@link io.linkshard.create.analytics.scanner.ScannerRules} find.
 */
@NullMarked
package io.linkshard.create.analytics.scanner;

import org.jspecify.annotations.NullMarked;
