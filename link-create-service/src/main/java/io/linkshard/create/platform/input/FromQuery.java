package io.linkshard.create.platform.input;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Reads a controller's {@link Input} from the query. The method's own {@code @RequestParam}s are left out of it, unless
 * the record has them too.
 */
@Target(ElementType.PARAMETER)
@Retention(RetentionPolicy.RUNTIME)
public @interface FromQuery {

    /** Whether only the record's fields are taken. The route then reads the rest, and refuses unknown ones, itself. */
    boolean partial() default false;
}
