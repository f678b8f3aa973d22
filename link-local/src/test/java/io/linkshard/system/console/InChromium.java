package io.linkshard.system.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;

/** Each test starts signed in as a new user, and also fails on a script or policy error. */
@UsesShared
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class InChromium {
    TestStack stack;
    Browser browser;
    ConsoleAccount account;

    @BeforeAll
    void startBrowser() {
        stack = TestStack.shared();
        browser = new Browser(stack.create().url());
    }

    @AfterAll
    void stopBrowser() {
        browser.close();
    }

    @BeforeEach
    void signIn() {
        account = ConsoleAccount.on(stack);
        browser.signIn(account);
    }

    @AfterEach
    void nothingWentWrongInThePage() {
        assertThat(browser.errors()).isEmpty();
    }

    /** A field of a link, as the API gives it. */
    String field(String code, String name) {
        return account.api().link(code).path(name).asString();
    }

    void signOut() {
        browser.click(".user summary");
        browser.follow("[action$='/sign-out'] button");
    }
}
