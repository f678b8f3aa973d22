package io.linkshard.create.console.form;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneId;
import org.junit.jupiter.api.Test;

class SelectionFormTest {
    @Test
    void aConfirmationCarriesTheSameBulkEditOn() {
        SelectionForm asked = selection(new Form("selection")
                .with("all", true)
                .with("filter.q", "a & b")
                .with("filter.tag", "")
                .with("expiresAt", "2099-01-01T08:00"));
        Form confirmed = new Form("");
        asked.inputs().forEach(confirmed::with);

        assertThat(selection(confirmed).bulkEdit()).isEqualTo(asked.bulkEdit()).hasToString("""
                {"filter":{"q":"a & b"},"patch":{"expiresAt":"2099-01-01T00:00:00Z"}}""");
    }

    @Test
    void anEditWithNothingFilledInIsRefused() {
        assertThatThrownBy(() -> selection(new Form("selection")).patch()).hasMessage("Fill in at least one field.");
    }

    @Test
    void tagsAreAddedAndRemovedOnAllThatMatch() {
        Form form = new Form("selection").with("addTags", "ripe, red").with("removeTags", "green");

        assertThat(selection(form).bulkEdit().path("patch")).hasToString("""
                {"addTags":["ripe","red"],"removeTags":["green"]}""");
    }

    private static SelectionForm selection(Form form) {
        return new SelectionForm(form, ZoneId.of("Asia/Shanghai"));
    }
}
