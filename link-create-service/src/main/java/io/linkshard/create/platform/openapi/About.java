package io.linkshard.create.platform.openapi;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Explains a field or a parameter in the OpenAPI description. */
@Target({ElementType.RECORD_COMPONENT, ElementType.PARAMETER})
@Retention(RetentionPolicy.RUNTIME)
public @interface About {
    String value() default "";

    /** A value that the route accepts: as it is for a string, otherwise in JSON. */
    String example() default "";
}
