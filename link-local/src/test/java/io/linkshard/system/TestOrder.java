package io.linkshard.system;

import org.junit.jupiter.api.Order;

/**
 * Values for a class's {@link Order}. Two classes run at a time, so the long ones go first and the short ones fill the
 * end. The long-lived stacks start late, since even an idle one takes processor time.
 */
public final class TestOrder {
    /** For a class with a stack of its own that takes a minute or more. */
    public static final int LONG = Order.DEFAULT - 2;

    static final int SHARED = Order.DEFAULT - 1;

    private TestOrder() {}
}
