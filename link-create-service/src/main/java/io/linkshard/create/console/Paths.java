package io.linkshard.create.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The console's addresses. */
final class Paths {
    static final String HOME = "/console";
    static final String LINKS = "/console/links";
    static final String SIGN_IN = "/console/sign-in";
    static final String REGISTER = "/console/register";
    static final String STATIC = "/console/static/";

    private static final Pattern OWN = Pattern.compile("/console([/?][\\w./?=&%+~*-]*)?");

    private Paths() {}

    /** An address that came from the browser, if it is one of the console's, so that nobody can be led elsewhere. */
    static String own(String address, String otherwise) {
        return OWN.matcher(address).matches() && !address.contains("/.") ? address : otherwise;
    }

    /** Leaves out empty values. */
    static String query(Map<String, String> parameters) {
        return parameters.entrySet().stream()
                .filter(parameter -> !parameter.getValue().isEmpty())
                .map(parameter -> encode(parameter.getKey()) + "=" + encode(parameter.getValue()))
                .collect(Collectors.joining("&"));
    }

    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
