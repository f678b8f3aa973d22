package io.linkshard.create.admin.abuse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.create.TestDatabase;
import io.linkshard.create.account.TestAccount;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.web.Keyset;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class HostListsTest {
    private final HostLists hosts = TestDatabase.bean(HostLists.class);
    private final String host = "host" + TestDatabase.newId() + ".example";

    @Test
    void aUrlOrAWildcardNamesItsHostOnOneListOnly() {
        block("https://" + host.toUpperCase(Locale.ROOT) + ":8443/page", "First");
        HostLists.ListedHost listed = block("*." + host, "Second");

        assertThat(listed.host()).isEqualTo(host);
        assertThat(listed(HostListKind.BLOCKED))
                .extracting(HostLists.ListedHost::reason)
                .containsExactly("Second");
        assertThat(listed(HostListKind.ALLOWED)).isEmpty();
        assertThatThrownBy(() -> hosts.remove(TestAccount.ADMIN, HostListKind.ALLOWED, host))
                .hasMessage("There is no such host on the list.");

        hosts.remove(TestAccount.ADMIN, HostListKind.BLOCKED, host);
        assertThat(listed(HostListKind.BLOCKED)).isEmpty();
    }

    private HostLists.ListedHost block(String typed, String reason) {
        return hosts.add(TestAccount.ADMIN, HostListKind.BLOCKED, Input.of(new NewHost(typed, reason)));
    }

    private List<HostLists.ListedHost> listed(HostListKind kind) {
        return hosts.list(TestAccount.ADMIN, kind, Keyset.FIRST).items().stream()
                .filter(listed -> listed.host().equals(host))
                .toList();
    }
}
