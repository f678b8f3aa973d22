package io.linkshard.system.console;

import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A browser's cookies and forms without the browser, for what is decided on the server. */
public final class Tab {
    private static final Pattern TOKEN = Pattern.compile("name=\"_csrf\" value=\"([^\"]+)\"");

    final Map<String, String> cookies = new ConcurrentHashMap<>();

    private final Http http;
    private volatile String token = "";

    public Tab(Http http) {
        this.http = http;
    }

    static Tab signedIn(TestStack stack, ConsoleAccount account) {
        Tab tab = new Tab(new Http(stack.create().url()));
        tab.signIn(account.username(), account.password(), "").expect(302);
        tab.get("/console/account").expect(200);
        return tab;
    }

    public Response signIn(String username, String password, String next) {
        get("/console/sign-in");
        return post("/console/sign-in", "username", username, "password", password, "next", next);
    }

    public Http http() {
        return http.header(
                "Cookie",
                cookies.entrySet().stream()
                        .map(cookie -> cookie.getKey() + "=" + cookie.getValue())
                        .collect(Collectors.joining("; ")));
    }

    public Response get(String path) {
        return remember(http().get(path));
    }

    /** With the CSRF token of the last page that had one. */
    public Response post(String path, String... namesAndValues) {
        Map<String, String> form = new LinkedHashMap<>(Map.of("_csrf", token));
        for (int i = 0; i < namesAndValues.length; i += 2) {
            form.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        return remember(http().postForm(path, form));
    }

    /** The page that a form leads to. */
    String submit(String path, String... namesAndValues) {
        return get(post(path, namesAndValues).expect(302).location())
                .expect(200)
                .text();
    }

    private Response remember(Response response) {
        for (String header : response.raw().headers().allValues("Set-Cookie")) {
            String[] cookie = header.split(";")[0].split("=", 2);
            cookies.compute(cookie[0], (name, old) -> cookie[1].isEmpty() ? null : cookie[1]);
        }
        Matcher found = TOKEN.matcher(response.text());
        if (found.find()) {
            token = found.group(1);
        }
        return response;
    }
}
