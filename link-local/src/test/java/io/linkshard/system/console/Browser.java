package io.linkshard.system.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.security.auth.module.UnixSystem;
import io.linkshard.local.process.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** Headless Chromium on one console, with a clock in Shanghai. Elements are named by CSS selectors and waited for. */
final class Browser implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(45);

    /** Headless Chromium's own would be counted as a bot's. */
    private static final String USER_AGENT =
            "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/130.0.0.0 Safari/537.36";

    private final ChromeDriver driver;
    private final String base;

    Browser(String base) {
        this.base = base;
        ChromeOptions options = new ChromeOptions()
                .addArguments(
                        "--headless", "--disable-gpu", "--disable-quic", "--disable-dev-shm-usage", "--no-first-run")
                .addArguments(
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--no-proxy-server")
                .addArguments("--user-agent=" + USER_AGENT, "--accept-lang=en");
        Programs.find("chromium", "chromium-browser", "google-chrome")
                .ifPresent(program -> options.setBinary(program.toFile()));
        if (new UnixSystem().getUid() == 0) {
            options.addArguments("--no-sandbox");
        }
        LoggingPreferences logs = new LoggingPreferences();
        logs.enable(LogType.BROWSER, Level.SEVERE);
        options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(Programs.require("chromedriver").toFile())
                        .build(),
                options);
        driver.executeCdpCommand("Emulation.setTimezoneOverride", Map.of("timezoneId", "Asia/Shanghai"));
    }

    /** Starts afresh, at a desktop's width. */
    void signIn(ConsoleAccount account) {
        startAfresh("/");
        type("[name=username]", account.username());
        enter("[name=password]", account.password());
        find(".side");
    }

    /** Opens a page with no cookie of any site. */
    void startAfresh(String pathOrUrl) {
        driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
        width(1280);
        open(pathOrUrl);
    }

    void width(int pixels) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", pixels, "height", 1000, "deviceScaleFactor", 1, "mobile", false));
    }

    void open(String pathOrUrl) {
        driver.get(pathOrUrl.startsWith("/") ? base + pathOrUrl : pathOrUrl);
    }

    String url() {
        return driver.getCurrentUrl();
    }

    void reload() {
        driver.navigate().refresh();
    }

    void back() {
        driver.navigate().back();
    }

    /** Does something in a new tab with the same cookies, and comes back. */
    void inAnotherTab(Runnable action) {
        String first = driver.getWindowHandle();
        driver.switchTo().newWindow(WindowType.TAB);
        try {
            action.run();
        } finally {
            driver.close();
            driver.switchTo().window(first);
        }
    }

    /** What the browser does when the session's cookie runs out. */
    void endSession() {
        driver.manage().deleteCookieNamed("linkshard-session");
    }

    boolean isOnScreen(String selector) {
        return (Boolean) script("""
                const box = arguments[0].getBoundingClientRect();
                // A page scrolls by whole pixels, and a box can end on a fraction of one.
                return box.height > 0 && box.top >= 0 && Math.floor(box.bottom) <= innerHeight;
                """, find(selector));
    }

    /** Saves the window as {@code target/screenshots/NAME.png}, for people to look at. */
    void screenshot(String name) {
        try {
            Path folder = Files.createDirectories(Path.of("target/screenshots"));
            Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    WebElement find(String selector) {
        return await(selector)
                .atMost(TIMEOUT)
                .pollDelay(Duration.ZERO)
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .until(() -> driver.findElement(By.cssSelector(selector)), element -> true);
    }

    int count(String selector) {
        return driver.findElements(By.cssSelector(selector)).size();
    }

    String text(String selector) {
        return find(selector).getText();
    }

    String value(String selector) {
        return find(selector).getDomProperty("value");
    }

    void click(String selector) {
        find(selector).click();
    }

    void type(String selector, String text) {
        find(selector).sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.DELETE, text);
    }

    /** On the keyboard, wherever the focus is. */
    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    /** For date pickers, whose keystrokes depend on the machine's locale. */
    void set(String selector, String value) {
        driver.executeScript("arguments[0].value = arguments[1]", find(selector), value);
    }

    /** Types, presses Enter and waits for the next page. */
    void enter(String selector, String text) {
        type(selector, text);
        leaving(() -> find(selector).sendKeys(Keys.ENTER));
    }

    /** Clicks and waits for the next page. */
    void follow(String selector) {
        leaving(() -> click(selector));
    }

    void leaving(Runnable action) {
        script("window.left = true");
        action.run();
        eventually(() -> assertThat(script("return !window.left && document.readyState === 'complete'"))
                .isEqualTo(true));
    }

    WebElement focused() {
        return driver.switchTo().activeElement();
    }

    Object script(String source, Object... arguments) {
        return driver.executeScript(source, arguments);
    }

    /** What a link's address answers to this browser's cookies. */
    String download(String selector) {
        return (String) script("return fetch(arguments[0].href).then(response => response.text())", find(selector));
    }

    String clipboard() {
        driver.executeCdpCommand(
                "Browser.grantPermissions",
                Map.of("permissions", List.of("clipboardReadWrite", "clipboardSanitizedWrite")));
        return (String) script("return navigator.clipboard.readText()");
    }

    void eventually(Runnable assertion) {
        await().atMost(TIMEOUT)
                .pollDelay(Duration.ZERO)
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .untilAsserted(assertion::run);
    }

    /** Script errors, policy violations and failed requests since the last call, but for forms that were refused. */
    List<String> errors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .filter(message ->
                        !message.matches(".*(responded with a status of|Response Status Error Code) (400|401|409).*"))
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }
}
