package io.linkshard.create.platform.problem;

import java.util.Locale;

/** Every kind of error. A constant's name, in lower case with dashes, ends the problem's stable {@code type}. */
public enum ErrorType {
    INVALID_INPUT(400, "Invalid input"),
    UNAUTHENTICATED(401, "No valid credentials"),
    FORBIDDEN(403, "Not allowed"),
    QUOTA_EXCEEDED(403, "The quota is used up"),
    NOT_FOUND(404, "Not found"),
    METHOD_NOT_ALLOWED(405, "Method not allowed"),
    NOT_ACCEPTABLE(406, "Not acceptable"),
    REQUEST_TIMEOUT(408, "The request timed out"),
    CODE_TAKEN(409, "The code is taken"),
    CONFLICT(409, "Conflict"),
    VERSION_MISMATCH(412, "The link has changed"),
    TOO_LARGE(413, "Too large"),
    UNSUPPORTED_MEDIA_TYPE(415, "Unsupported media type"),
    IDEMPOTENCY_KEY_REUSED(422, "The key was used for another request"),
    TOO_COSTLY(422, "Too costly to answer"),
    RATE_LIMITED(429, "Too many requests"),
    INTERNAL(500, "Internal error"),
    UNAVAILABLE(503, "Temporarily unavailable");

    private final int status;
    private final String title;

    ErrorType(int status, String title) {
        this.status = status;
        this.title = title;
    }

    public int status() {
        return status;
    }

    public String title() {
        return title;
    }

    public String uri() {
        return "urn:linkshard:problem:" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
