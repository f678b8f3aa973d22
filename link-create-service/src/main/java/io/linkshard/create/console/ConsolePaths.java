package io.linkshard.create.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.analytics.share.ReportShare;
import java.net.URLEncoder;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The console's addresses. */
public final class ConsolePaths {
    public static final String HOME = "/console";
    public static final String LINKS = "/console/links";
    public static final String TRASH = "/console/trash";
    public static final String BULK_EDITS = "/console/bulk-edits";
    public static final String SIGN_IN = "/console/sign-in";
    public static final String REGISTER = "/console/register";
    public static final String SIGN_OUT = "/console/sign-out";
    public static final String SIGN_IN_CODE = "/console/sign-in/code";
    public static final String FORGOT = "/console/forgot";
    public static final String SIGN_ON = "/console/sso";
    public static final String SIGN_ON_CALLBACK = "/console/sso/callback";
    public static final String ACCOUNT = "/console/account";
    public static final String SECOND_FACTOR = "/console/account/second-factor";
    public static final String SESSION = "/console/session";
    public static final String SWITCH_WORKSPACE = "/console/workspace";
    public static final String SHARED = ReportShare.PATH;
    public static final String STATIC = "/console/static/";

    private static final Pattern OWN = Pattern.compile("/console([/?][\\w./?=&%+~*-]*)?");

    private ConsolePaths() {}

    /** An address that came from the browser, if it is one of the console's, so that nobody can be led elsewhere. */
    public static String own(String address, String otherwise) {
        return OWN.matcher(address).matches() && !address.contains("/.") ? address : otherwise;
    }

    /** Leaves out empty values. */
    public static String query(Map<String, String> parameters) {
        return parameters.entrySet().stream()
                .filter(parameter -> !parameter.getValue().isEmpty())
                .map(parameter -> encode(parameter.getKey()) + "=" + encode(parameter.getValue()))
                .collect(Collectors.joining("&"));
    }

    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
