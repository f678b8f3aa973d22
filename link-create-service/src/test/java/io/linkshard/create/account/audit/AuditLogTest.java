package io.linkshard.create.account.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.create.TestDatabase;
import io.linkshard.create.account.TestAccount;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AuditLogTest {
    private final AuditLog log = TestDatabase.bean(AuditLog.class);
    private final AuditReader reader = TestDatabase.bean(AuditReader.class);
    private final TestAccount ann = TestAccount.create();

    @Test
    void anEntryCommitsWithItsChangeOrNotAtAll() {
        assertThatThrownBy(() -> TestDatabase.bean(Transactions.class).onMain(() -> {
                    log.record(ann.caller(), "thing.made", "lost");
                    throw new IllegalStateException();
                }))
                .isInstanceOf(IllegalStateException.class);
        log.record(ann.caller(), "thing.made", "kept", Map.of("role", "editor"));

        assertThat(entries("action", "thing")).singleElement().satisfies(entry -> {
            assertThat(entry.actor()).isEqualTo(ann.username());
            assertThat(entry.target()).isEqualTo("kept");
            assertThat(entry.details().path("role").asString()).isEqualTo("editor");
            assertThat(entry.network()).isEqualTo("192.0.2.0");
        });
    }

    @Test
    void filtersFindAnActionItsKindAnActorATargetAndATime() {
        log.record(ann.caller(), "thing.made", "a");
        log.record(ann.caller(), "things.made", "b");
        log.record(ann.workspaceId(), AuditActor.OPERATOR, "thing.broken", "c", Map.of());

        assertThat(entries("action", "thing")).map(AuditEntry::target).containsExactly("c", "a");
        assertThat(entries("action", "thing.made")).map(AuditEntry::target).containsExactly("a");
        assertThat(entries("actor", ann.username().toUpperCase(Locale.ROOT)))
                .map(AuditEntry::target)
                .contains("a", "b")
                .doesNotContain("c");
        assertThat(entries("target", "c")).map(AuditEntry::action).containsExactly("thing.broken");
        assertThat(entries("from", "2999-01-01T00:00:00Z")).isEmpty();
        assertThat(entries("to", "2999-01-01T00:00:00Z"))
                .map(AuditEntry::target)
                .contains("a", "b", "c");
    }

    @Test
    void pagesHoldEachEntryOnce() {
        IntStream.range(0, 7).forEach(i -> log.record(ann.caller(), "thing.made", i));
        AuditReader.Selection things = reader.ofWorkspace(ann.caller(), filter("action", "thing"));

        List<String> targets = new ArrayList<>();
        String cursor = null;
        do {
            Page<AuditEntry> page = things.page(new Keyset(cursor, 2));
            page.items().forEach(entry -> targets.add(entry.target()));
            cursor = page.nextCursor();
        } while (cursor != null);

        assertThat(targets).containsExactly("6", "5", "4", "3", "2", "1", "0");
    }

    @Test
    void anOwnerSeesNeitherOtherWorkspacesNorTheInstallation() {
        String target = "t" + TestDatabase.newId();
        log.record(TestAccount.create().caller(), "thing.made", target);
        log.recordAdmin(ann.caller(), "thing.banned", target, Map.of());

        assertThat(entries("target", target)).isEmpty();
        assertThat(reader.ofInstallation(TestAccount.ADMIN, null, filter("target", target))
                        .page(Keyset.FIRST)
                        .items())
                .map(AuditEntry::action)
                .containsExactly("thing.banned", "thing.made");
    }

    private List<AuditEntry> entries(String name, String value) {
        return reader.ofWorkspace(ann.caller(), filter(name, value))
                .page(Keyset.FIRST)
                .items();
    }

    private static Input<AuditFilter> filter(String name, String value) {
        return Input.ofText(Map.of(name, value), AuditFilter.class);
    }
}
