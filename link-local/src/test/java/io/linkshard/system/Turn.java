package io.linkshard.system;

import org.junit.jupiter.api.Order;

/** Values for a class's {@link Order}, which start each lasting stack late, since even an idle one takes processor time. */
public final class Turn {
    /** Before the classes on {@link TestStack#shared()}, which give no order. */
    public static final int OWN_STACK = Order.DEFAULT - 1;

    /** For the classes on {@link TestStack#pair()}. */
    public static final int PAIR = Order.DEFAULT + 1;

    private Turn() {}
}
