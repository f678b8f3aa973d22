package io.linkshard.create.link.group;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.linkshard.create.TestDatabase;
import io.linkshard.create.link.code.Strategy;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.dao.DuplicateKeyException;

class GroupStoreTest {
    private final GroupStore store = TestDatabase.bean(GroupStore.class);
    private final long workspace = TestDatabase.newId();

    @Test
    void aGroupComesBackAsItWasStored() {
        Group group = store.insert(new Group(0, workspace, "春季 🌱", 7, Strategy.RANDOM, 9, null));

        assertThat(group.id()).isPositive();
        assertThat(store.byId(group.id())).contains(group);
        assertThat(store.byName(workspace, "春季 🌱")).contains(group);
        assertThat(store.byName(TestDatabase.newId(), "春季 🌱")).isEmpty();
        assertThat(TestDatabase.jdbc()
                        .queryForObject("SELECT strategy FROM link_group WHERE id = ?", String.class, group.id()))
                .isEqualTo("RANDOM");
    }

    @Test
    void anEditWritesOnlyItsOwnFields() {
        long id = store.insert(new Group(0, workspace, "spring", 7, Strategy.RANDOM, 9, null))
                .id();

        store.update(id, new GroupStore.Changes().strategy(Strategy.HASH).domainId(null));
        store.update(id, new GroupStore.Changes().name("summer"));
        store.update(id, new GroupStore.Changes());

        assertThat(store.byId(id)).contains(new Group(id, workspace, "summer", null, Strategy.HASH, 9, null));
    }

    @Test
    void aNameIsTakenOnceAndCaseCounts() {
        Group spring = insert("spring");
        Group other = insert("Spring");
        store.insertIfAbsent(workspace, "spring");

        assertThrows(DuplicateKeyException.class, () -> insert("spring"));
        assertThrows(
                DuplicateKeyException.class, () -> store.update(other.id(), new GroupStore.Changes().name("spring")));
        assertThat(store.after(workspace, "", 10)).containsExactly(other, spring);
    }

    @Test
    void aDeletedGroupFreesItsNameAndNoEditBringsItBack() {
        int domain = (int) TestDatabase.newId();
        long id = store.insert(new Group(0, workspace, "spring", domain, null, null, null))
                .id();
        store.delete(id);
        store.update(id, new GroupStore.Changes().name("summer"));
        Group again = store.insert(new Group(0, workspace, "spring", domain, null, null, null));

        assertThat(store.deletedIds(workspace)).containsExactly(id);
        assertThat(store.after(workspace, "", 10)).containsExactly(again);
        assertThat(store.onDomain(domain)).containsExactly(again);
    }

    @Test
    void pagesGoByName() {
        List.of("d", "b", "a", "c").forEach(this::insert);

        assertThat(store.after(workspace, "a", 2)).map(Group::name).containsExactly("b", "c");
    }

    private Group insert(String name) {
        return store.insert(new Group(0, workspace, name, null, null, null, null));
    }
}
