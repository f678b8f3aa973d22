package io.linkshard.create.platform.message;

import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.context.MessageSource;
import org.springframework.context.support.ResourceBundleMessageSource;

/** Finds a code's text in the bundle that its first word names, so that a new bundle needs no registration. */
final class Bundles {
    private static final Map<String, MessageSource> BY_NAME = new ConcurrentHashMap<>();

    private Bundles() {}

    static String text(String code, Object[] arguments, Locale locale) {
        return sourceOf(code).getMessage(code, arguments, locale);
    }

    static boolean has(String code) {
        return sourceOf(code).getMessage(code, null, null, Locale.ENGLISH) != null;
    }

    private static MessageSource sourceOf(String code) {
        return BY_NAME.computeIfAbsent(code.substring(0, Math.max(0, code.indexOf('.'))), name -> {
            ResourceBundleMessageSource source = new ResourceBundleMessageSource();
            source.setBasename("messages/" + name);
            source.setDefaultEncoding("UTF-8");
            source.setFallbackToSystemLocale(false);
            // Otherwise an apostrophe would have to be doubled only in texts that have arguments.
            source.setAlwaysUseMessageFormat(true);
            return source;
        });
    }
}
