package io.linkshard.create.account.apikey;

import com.fasterxml.jackson.annotation.JsonValue;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The one thing that a limited key may do. */
public enum KeyScope {
    /** Send conversions, as a shop's server does. */
    CONVERSIONS("POST", "/api/v1/conversions");

    private final String method;
    private final String path;

    KeyScope(String method, String path) {
        this.method = method;
        this.path = path;
    }

    /** The scope that allows this request, if there is one. */
    public static @Nullable KeyScope allowing(HttpServletRequest request) {
        for (KeyScope scope : values()) {
            if (scope.path.equals(request.getRequestURI()) && scope.method.equals(request.getMethod())) {
                return scope;
            }
        }
        return null;
    }

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
