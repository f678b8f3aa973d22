package io.linkshard.create.platform.openapi;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * What a route's signature does not say. Controllers read bodies field by field, to report every fault at once, so a
 * body's shape is declared by a record that is never instantiated. Its {@code @Nullable} components are optional.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface Doc {
    /** One line. */
    String value();

    /** The record that describes the JSON body or, with {@link #consumes}, the form. */
    Class<?> body() default void.class;

    /** The record that describes query parameters which the method reads from the request. */
    Class<?> query() default void.class;

    /** What is sent back, where the return type does not say. */
    Class<?> answer() default void.class;

    /** The statuses of success. */
    int[] status() default 200;

    /** The body's media types, if it is not JSON. */
    String[] consumes() default {};

    /** The answer's media types, if it is not only JSON. */
    String[] produces() default {};

    /** Whether the route is called without a key. */
    boolean open() default false;
}
