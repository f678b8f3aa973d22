package io.linkshard.common.internal;

import io.linkshard.common.Json;

/** The routes and headers. Bodies are {@link Json}; a wrong secret is a 401, and "cannot tell now" a 503. */
public final class InternalApi {
    /**
     * What this version's redirect nodes can do, which they say in their requests. Release 0.1.0 is level 0. Level 1 adds
     * the codes that are not {@link io.linkshard.common.code.ShortCode#isBasic basic}, and {@code clickIdParameter}.
     */
    public static final int LEVEL = 1;

    public static final String SECRET_HEADER = "X-Link-Secret";
    public static final String REQUEST_ID_HEADER = "X-Request-Id";

    /** POST a {@link Resolve.Request}, get a {@link Resolve.Response}. */
    public static final String RESOLVE = "/internal/v1/resolve";

    /** POST a {@link Changes.Request}, get a {@link Changes.Response}. */
    public static final String CHANGES = "/internal/v1/changes";

    /** POST a {@link Grant.Request}, get a {@link Grant.Response}. */
    public static final String GRANT = "/internal/v1/grants";

    /** POST a {@link Grant.BatchRequest}, get a {@link Grant.BatchResponse}. Release 0.1.0 lacks this route. */
    public static final String GRANT_BATCH = "/internal/v1/grant-batches";

    /** POST a {@link BlockCheck.Request}, get a {@link BlockCheck.Response}. Release 0.1.0 lacks this route. */
    public static final String BLOCK_CHECK = "/internal/v1/block-checks";

    private InternalApi() {}
}
