package io.linkshard.create.analytics.report;

import org.jspecify.annotations.Nullable;

/**
 * A part of a workspace, as a request names it. A visit must meet every component that is not null or empty.
 *
 * @param domain a short domain's host
 */
public record ReportScope(
        @Nullable String group,
        @Nullable String tag,
        @Nullable Long importId,
        @Nullable String domain) {

    public static final ReportScope ALL = new ReportScope(null, null, null, null);
}
