package io.linkshard.redirect.server;

import io.netty.handler.codec.DateFormatter;
import java.util.Date;

/** The value of the Date header, formatted once a second. Threads that race at the turn of a second make equal ones. */
final class DateHeader {
    private record Formatted(long second, String text) {}

    private static volatile Formatted last = new Formatted(0, "");

    private DateHeader() {}

    @SuppressWarnings("JavaUtilDate") // Netty's formatter takes nothing else
    static String now() {
        long second = System.currentTimeMillis() / 1000;
        Formatted current = last;
        if (current.second() != second) {
            current = new Formatted(second, DateFormatter.format(new Date(second * 1000)));
            last = current;
        }
        return current.text();
    }
}
