package io.linkshard.redirect.upstream;

/** The create service answered, but not with 200. */
public final class ErrorStatusException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;

    ErrorStatusException(int status) {
        super(status == 401 ? "it rejects link.internal.secret" : "it answers " + status, null, false, false);
        this.status = status;
    }

    public boolean wrongSecret() {
        return status == 401;
    }
}
