package io.linkshard.create.link.group;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.linkshard.common.Json;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.TestAccount;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import tools.jackson.databind.node.ObjectNode;

class GroupEditorTest {
    private final GroupEditor editor = TestDatabase.bean(GroupEditor.class);
    private final Caller caller = editorOfNewWorkspace();

    @Test
    void theDefaultGroupIsAlwaysThere() {
        assertThat(refusal(() -> create("default"))).isEqualTo(ErrorType.CONFLICT);
        assertThat(refusal(() -> editor.delete(caller, "default"))).isEqualTo(ErrorType.CONFLICT);
        assertThat(refusal(() -> edit("default", "{'name':'other'}"))).isEqualTo(ErrorType.CONFLICT);
        assertThat(edit("default", "{'name':'default','length':8}").length()).isEqualTo(8);

        assertThat(editor.list(caller, null, 10).items()).map(GroupView::name).containsExactly("default");
    }

    @Test
    void aPatchClearsWhatIsNullAndKeepsWhatIsAbsent() {
        long id = create("spring").id();
        edit("spring", "{'strategy':'pool','length':5}");

        assertThat(edit("spring", "{}")).isEqualTo(new GroupView(id, "spring", null, "pool", 5, null));
        assertThat(edit("spring", "{'name':' summer ','length':null}"))
                .isEqualTo(new GroupView(id, "summer", null, "pool", null, null));
    }

    @Test
    void aRefusedPatchNamesEveryErrorAndWritesNothing() {
        GroupView before = create("spring");
        create("taken");

        assertThatThrownBy(() -> edit("spring", "{'name':null,'domain':'unknown.example','length':5}"))
                .hasMessage("name is required; domain is not one of this workspace's domains");
        assertThat(refusal(() -> edit("spring", "{'name':'taken','length':5}"))).isEqualTo(ErrorType.CONFLICT);
        assertThat(editor.read(caller, "spring")).isEqualTo(before);
    }

    @Test
    void aDeletedGroupOrAnotherWorkspacesIsNotFound() {
        String id = Long.toString(create("spring").id());
        assertThat(refusal(() -> editor.read(editorOfNewWorkspace(), id))).isEqualTo(ErrorType.NOT_FOUND);

        editor.delete(caller, id);

        assertThat(refusal(() -> edit(id, "{'name':'back'}"))).isEqualTo(ErrorType.NOT_FOUND);
    }

    private GroupView create(String name) {
        return editor.create(caller, Input.of(new NewGroup(name, null, null, null, null)));
    }

    private GroupView edit(String group, String json) {
        return editor.edit(
                caller,
                group,
                Input.ofJson((ObjectNode) Json.MAPPER.readTree(json.replace('\'', '"')), GroupPatch.class));
    }

    private static ErrorType refusal(Executable call) {
        return assertThrows(ApiException.class, call).type();
    }

    private static Caller editorOfNewWorkspace() {
        return new Caller(TestDatabase.newId(), TestDatabase.newId(), Role.EDITOR, false, null, TestAccount.CLIENT);
    }
}
