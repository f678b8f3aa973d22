package io.linkshard.create.transfer.imports;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CosmeticCellsTest {
    private static final String A = "https://example.com/a";

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            Fish &amp; chips               ¦ Fish & chips
            It&#039;s &#x1F389; &#8211; $1 ¦ It's 🎉 – $1
            example.com/?a=1&copy=2&x;     ¦ example.com/?a=1&copy=2&x;
            NULL                           ¦ ''
            null                           ¦ ''
            \\N                            ¦ ''
            Null                           ¦ Null
            """)
    void aTitleIsReadAsItWasMeant(String cell, String title) {
        ParsedFile file = ParsedFile.of("keyword,url,title\nk," + A + "," + cell);

        assertThat(file.all("title")).containsExactly(title);
        assertThat(file.plan().notes()).isEmpty();
    }

    @Test
    void aDatabasesNullIsNoValueButMayBeACode() {
        ParsedFile file = ParsedFile.of("code,url,externalId,group,tags,fallbackUrl,enabled,expires\nnull," + A
                + ",\\N,NULL,null,NULL,NULL,0000-00-00 00:00:00");

        assertThat(file.links().get(0).body().propertyNames()).containsExactlyInAnyOrder("url", "code");
        assertThat(file.all("code")).containsExactly("null");
    }

    @Test
    void whatIsCutOrDroppedCostsNoLinkAndIsNamed() {
        String manyTags = IntStream.range(0, 25).mapToObj(i -> "t" + i).collect(Collectors.joining("|"));
        ParsedFile file = ParsedFile.of(
                "code,url,title,created,clicks,tags,externalId\n"
                        + ("a," + A + "," + "🎉".repeat(600) + ",0000-00-00 00:00:00,many," + manyTags + ",\n")
                        + ("b," + A + ",Bro\uFFFDken,1970-01-01,-1," + "x".repeat(70) + "," + "i".repeat(300) + "\n")
                        + "Total,,,,lots",
                "tags=moved",
                "tz=UTC");

        assertThat(file.errors()).isEmpty();
        assertThat(file.all("title")).containsExactly("🎉".repeat(511) + "…", "Broken");
        assertThat(file.all("externalId")).containsOnly("");
        assertThat(file.links()).allMatch(link -> link.createdAt() == null && link.clicks() == 0);
        assertThat(file.links().get(0).body().path("tags")).hasSize(20);
        assertThat(file.links().get(1).body().path("tags").get(0).asString()).hasSize(64);
        assertThat(file.plan().notes())
                .map(note -> note.english().replaceFirst("Where (\\w+) .*, it is (cut|left out) .*Rows", "$1 $2"))
                .containsExactly(
                        "title cut: 2, 3 (2 in all).",
                        "tags cut: 2, 3 (2 in all).",
                        "externalId left out: 3 (1 in all).",
                        "createdAt left out: 2, 3 (2 in all).",
                        "clicks left out: 2, 3 (2 in all).");
    }

    @Test
    void whatChangesWhereALinkLeadsIsNotCosmetic() {
        ParsedFile file = ParsedFile.of("code,url,expires,maxClicks\na," + A + ",soon,\nb," + A + ",,few");

        assertThat(file.errors()).containsOnlyKeys(2, 3);
    }

    /** A title is part of a generated code, so the same row would otherwise give a second link. */
    @Test
    void aPlanOfTheFirstReleaseMendsNothing() {
        ImportPlan plan = ImportPlan.fromJson("""
                {"header":["url","title"],"width":2,"room":2,"columns":{"URL":0,"TITLE":1},
                "defaults":{},"personal":false,"zone":"Z","notes":[]}""");

        List<RowLink> links = new RowReader(plan).read(new SheetRow(2, List.of(A, "a &amp; b"), Map.of(), 2));

        assertThat(links.get(0).body().path("title").asString()).isEqualTo("a &amp; b");
    }
}
