package io.linkshard.create.shortdomain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.linkshard.create.TestDatabase;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DomainStoreTest {
    private final DomainStore store = TestDatabase.bean(DomainStore.class);
    private final Domains domains = TestDatabase.bean(Domains.class);
    private final String host = "go" + TestDatabase.newId() + ".example.org";

    @BeforeEach
    void register() {
        assertThat(domains.change(
                        () -> store.insert(host, Scheme.HTTP, "https://example.com/", "https://example.com/404")))
                .isTrue();
    }

    @Test
    void aHostIsRegisteredOnce() {
        assertThat(domains.change(() -> store.insert(host, Scheme.HTTPS, null, null)))
                .isFalse();
        assertThat(domain())
                .isEqualTo(new ShortDomain(
                        domain().id(),
                        host,
                        "http://" + host,
                        "https://example.com/",
                        "https://example.com/404",
                        false,
                        Set.of(),
                        DomainOptions.NONE));
    }

    @Test
    void anEditWritesOnlyItsOwnFields() {
        int id = domain().id();

        domains.change(
                () -> store.update(id, new DomainStore.Changes().retired(true).rootUrl(null)));
        domains.change(() -> store.update(id, new DomainStore.Changes().scheme(Scheme.HTTPS)));
        domains.change(() -> store.update(id, new DomainStore.Changes()));

        assertThat(domain())
                .isEqualTo(new ShortDomain(
                        id,
                        host,
                        "https://" + host,
                        null,
                        "https://example.com/404",
                        true,
                        Set.of(),
                        DomainOptions.NONE));
    }

    @Test
    void grantsAreKeptForEachWorkspace() {
        int id = domain().id();

        assertThat(domains.change(() -> store.grant(id, 1) && store.grant(id, 2) && store.grant(id, 3)))
                .isTrue();
        assertThat(domains.change(() -> store.grant(id, 1))).isFalse();
        assertThat(domains.change(() -> store.revoke(id, 2))).isTrue();

        assertThat(domain().workspaces()).containsExactlyInAnyOrder(1L, 3L);
    }

    @Test
    void aChangeRaisesTheVersionAndAFailedOneLeavesNothing() {
        int id = domain().id();
        long version = domains.directory().version();

        assertThrows(
                IllegalStateException.class,
                () -> domains.change(() -> {
                    store.grant(id, 1);
                    throw new IllegalStateException();
                }));
        domains.change(() -> store.grant(id, 2));

        assertThat(domain().workspaces()).containsExactly(2L);
        assertThat(domains.directory().version()).isGreaterThan(version);
    }

    private ShortDomain domain() {
        return domains.byHost(host).orElseThrow();
    }
}
