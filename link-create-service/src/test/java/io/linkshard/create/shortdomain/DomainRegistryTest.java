package io.linkshard.create.shortdomain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.create.TestDatabase;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.TestAccount;
import io.linkshard.create.platform.input.Input;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DomainRegistryTest {
    private final DomainRegistry registry = TestDatabase.bean(DomainRegistry.class);
    private final Caller admin =
            new Caller(TestDatabase.newId(), TestDatabase.newId(), Role.OWNER, true, null, TestAccount.CLIENT);
    private final String host = "go" + TestDatabase.newId() + ".example.org";

    @Test
    void aHostHasNoPathAndItsRedirectsLeadElsewhere() {
        assertThatThrownBy(() -> register(host + "/path", null))
                .hasMessage("host must be a host such as go.example.com, without a scheme or a path");
        assertThatThrownBy(() -> register(host, "https://" + host + "/lost"))
                .hasMessage("notFoundUrl leads back to the domain itself");
        assertThatThrownBy(() -> register(null, null)).hasMessage("host is required");
    }

    @Test
    void aPatchClearsWhatIsNullAndKeepsWhatIsAbsent() {
        assertThat(register(host.toUpperCase(Locale.ROOT), "example.com/lost").baseUrl())
                .isEqualTo("https://" + host);
        update(host, Map.of("rootUrl", "example.com/home", "scheme", "http", "retired", "true"));

        DomainView changed = update(host, Map.of("notFoundUrl", "", "scheme", ""));

        assertThat(changed)
                .isEqualTo(new DomainView(
                        changed.id(),
                        host,
                        "http://" + host,
                        false,
                        "https://example.com/home",
                        null,
                        true,
                        false,
                        null,
                        null,
                        List.of()));
        assertThat(update(host, Map.of("retired", "")).retired()).isFalse();
    }

    @Test
    void theDefaultDomainCannotBeChanged() {
        assertThatThrownBy(() -> update("localhost:8080", Map.of("retired", "true")))
                .hasMessageContaining("link.base-url");
    }

    private DomainView register(String host, String notFoundUrl) {
        return registry.register(admin, Input.of(new NewDomain(host, null, null, notFoundUrl)));
    }

    private DomainView update(String host, Map<String, String> fields) {
        return registry.update(admin, host, Input.ofText(fields, DomainPatch.class));
    }
}
