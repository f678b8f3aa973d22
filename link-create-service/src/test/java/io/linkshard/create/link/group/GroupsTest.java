package io.linkshard.create.link.group;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.TestDatabase;
import org.junit.jupiter.api.Test;

class GroupsTest {

    private final Groups groups = TestDatabase.bean(Groups.class);
    private final long workspace = TestDatabase.newId();

    @Test
    void aNameGivesOneGroupInEachWorkspace() {
        Group spring = groups.obtain(workspace, "春季 sale");

        assertThat(groups.obtain(workspace, "春季 sale").id()).isEqualTo(spring.id());
        assertThat(groups.obtain(TestDatabase.newId(), "春季 sale").id()).isNotEqualTo(spring.id());
        assertThat(groups.nameOf(spring.id())).isEqualTo("春季 sale");
        assertThat(groups.find(workspace, "autumn")).isEmpty();
    }
}
