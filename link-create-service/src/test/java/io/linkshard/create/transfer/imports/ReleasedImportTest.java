package io.linkshard.create.transfer.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.ReleasedJson;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import org.junit.jupiter.api.Test;

/** The JSON in {@code import_job} and {@code import_batch}, as release 0.1.0 wrote it. */
class ReleasedImportTest {

    /** The identity goes into each link's request id, by which an import that is repeated finds its links. */
    @Test
    void aPlanKeepsItsFieldsAndItsIdentity() {
        ImportPlan plan = ReleasedJson.readAndRewrite("""
                {"header":["Slug","Long URL","Title","Tags","Date created","Clicks"],"width":6,"room":6,
                "columns":{"URL":1,"CODE":0,"TITLE":2,"TAGS":3,"CREATED_AT":4,"CLICKS":5},"defaults":{"maxClicks":2},
                "personal":false,"dateOrder":"DMY","zone":"Europe/Berlin","notes":["A note."]}""", ImportPlan.class);

        assertThat(new String(plan.identity(), UTF_8)).isEqualTo("""
                [{"URL":1,"CODE":0,"TITLE":2,"TAGS":3,"CREATED_AT":4,"CLICKS":5},{"maxClicks":2},false,"DMY","Europe/Berlin"]""");
    }

    @Test
    void rowsAndTheirResultsKeepTheirFields() {
        SheetRow[] rows = ReleasedJson.readAndRewrite("""
                [{"number":2,"cells":["007","Größe"],"links":{"1":"https://shop.example/old"},"room":6}]""", SheetRow[].class);
        RowResult[] results = ReleasedJson.readAndRewrite("""
                [{"row":2,"created":1,"existing":0,"shortUrls":["https://go.example.com/007"]},
                {"row":3,"created":0,"existing":0,"shortUrls":[],"error":"url is required"}]""", RowResult[].class);

        assertThat(rows[0].address(1)).isEqualTo("https://shop.example/old");
        assertThat(results[0].shortUrls()).containsExactly("https://go.example.com/007");
    }
}
