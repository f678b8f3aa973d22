package io.linkshard.create.transfer.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextFileTest {
    private static final String A = "https://example.com/a";
    private static final String B = "https://example.com/b";

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM", "windows-1252", "GB18030"})
    void everySavingOfTheSameRowsGivesTheSameLinks(String encoding) {
        for (String delimiter : List.of(",", ";", "\t")) {
            for (String lineEnd : List.of("\n", "\r\n", "\r")) {
                String text = Stream.of(
                                "Winter campaign¦¦",
                                "",
                                " TITLE ¦Short_Code¦Long URL",
                                "Menü für Gäste¦007¦\"https://example.com/p;v=2?a=1,2\"",
                                "¦¦",
                                "\"Say \"\"hi\"\", café\"¦b¦" + B)
                        .map(line -> line.replace("¦", delimiter))
                        .collect(Collectors.joining(lineEnd));

                // German in a Chinese encoding is not recognised.
                boolean named = encoding.equals("GB18030");
                ParsedFile reading =
                        ParsedFile.of(text.getBytes(Charset.forName(encoding)), "encoding=" + (named ? encoding : ""));

                assertThat(reading.all("url")).containsExactly("https://example.com/p;v=2?a=1,2", B);
                assertThat(reading.all("code")).containsExactly("007", "b");
                assertThat(reading.all("title")).containsExactly("Menü für Gäste", "Say \"hi\", café");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "windows-1252, Größe",
        "windows-1252, Gäste",
        "windows-1252, Promoção",
        "windows-1252, ÉTÉ à Paris",
        "windows-1252, It’s 5 €",
        "windows-1252, créée",
        "UTF-8, é",
        "UTF-8, Deë Vâlü-Muçlâtö",
        "UTF-8, 中",
        "UTF-8, НЕИЗВЕСТНО",
        "windows-1251, Новая акция",
        "GB18030, 双十一促销",
        "GB18030, iPhone版App",
        "GB18030, 優惠活動",
        "GB18030, 大促 🎉"
    })
    void oneWordInTheLastRowTellsTheEncoding(String encoding, String title) {
        String text = "url,title\n" + (A + ",plain\n").repeat(5_000) + B + "," + title + "\n";

        assertThat(ParsedFile.of(text.getBytes(Charset.forName(encoding))).all("title"))
                .last()
                .isEqualTo(title);
    }

    @ParameterizedTest
    @CsvSource({"GB18030, 中", "GB18030, 你", "GB18030, Café", "windows-1251, Новая акция"})
    void theOptionNamesTheEncodingOfTextTooShortToTell(String encoding, String title) {
        byte[] file = ("url,title\n" + A + "," + title).getBytes(Charset.forName(encoding));

        assertThat(ParsedFile.of(file, "encoding=" + encoding).all("title")).containsExactly(title);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void utf16NeedsNoByteOrderMark(String encoding) {
        for (int rows : List.of(1, 3, 20, 300)) {
            byte[] file = ("url,title\n" + (A + ",Menü\n").repeat(rows)).getBytes(Charset.forName(encoding));

            assertThat(ParsedFile.of(file).all("title")).hasSize(rows).containsOnly("Menü");
        }
    }

    @Test
    void aDamagedCharacterInAUrlFailsOnlyItsRow() {
        byte[] file = ("title,url\n双十一促销," + A + "\n活动," + B + "/活动").getBytes(UTF_8);

        ParsedFile reading = ParsedFile.of(Arrays.copyOf(file, file.length - 1));

        assertThat(reading.all("title")).containsExactly("双十一促销");
        assertThat(reading.errors().get(3)).contains("url", "damaged");
    }

    @Test
    void aColumnHeadedPreviewIsACardOnlyIfItHoldsJson() {
        ParsedFile foreign = ParsedFile.of("url,Preview\n" + A + ",thumbnail.png\n");
        ParsedFile own = ParsedFile.of("url,preview\n" + A + ",\"{\"\"title\"\":\"\"Sale\"\"}\"\n");

        assertThat(foreign.all("url")).containsExactly(A);
        assertThat(own.links().get(0).body().at("/preview/title").asString()).isEqualTo("Sale");
    }

    @Test
    void commasInAListBelongToTheUrls() {
        assertThat(ParsedFile.of(A + "?a=1,2\n\nexample.com/l2").all("url"))
                .containsExactly(A + "?a=1,2", "example.com/l2");
        assertThat(ParsedFile.of(A + "?a=1,2 \n" + B + " \n").all("url")).containsExactly(A + "?a=1,2", B);
        assertThat(ParsedFile.of("URL\n" + A + "?a=1,2\n" + B + "?a=3,4").all("url"))
                .containsExactly(A + "?a=1,2", B + "?a=3,4");
    }

    @Test
    void aCommaThatCouldBeEitherIsAskedAbout() {
        String file = A + "?at=52,13\n" + B + "?at=48,11";

        assertThatThrownBy(() -> ParsedFile.of(file)).hasMessageContaining("delimiter to none or comma");
        assertThat(ParsedFile.of(file, "delimiter=none").all("url")).first().isEqualTo(A + "?at=52,13");
    }

    @Test
    void aFileWithNoHeaderIsReadByContentAndByHand() {
        String file = "Jane," + A + ",one\nJoe," + B + ",two";

        assertThat(ParsedFile.of(file).all("url")).containsExactly(A, B);
        assertThat(ParsedFile.of(file).plan().notes())
                .anyMatch(note -> note.english().contains("codeColumn"));
        assertThat(ParsedFile.of(file, "codeColumn=C").all("code")).containsExactly("one", "two");
        assertThat(ParsedFile.of(file.replace("Jane", "Jane\tDoe")).all("url")).containsExactly(A, B);
        assertThat(ParsedFile.of("Made by,Ann\n" + file).all("url")).containsExactly(A, B);
        assertThat(ParsedFile.of(A + ",one\n" + B + ",two").all("url")).containsExactly(A, B);
    }

    @Test
    void unknownHeadingsStillMakeAHeader() {
        assertThat(ParsedFile.of("Wer;Wohin\njane.doe;" + A).all("url")).containsExactly(A);
        assertThat(ParsedFile.of("Wer;Wohin\njane.doe;" + A).errors()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Website,Landing page", "url,link", "Target,Link", "one,two"})
    void twoColumnsThatCouldBeTheUrlAreAskedAbout(String header) {
        String file = header + "\n" + A + "," + B;

        assertThatThrownBy(() -> ParsedFile.of(file)).hasMessageContaining("urlColumn to A or B");
        assertThat(ParsedFile.of(file, "urlColumn=" + header.split(",")[1]).all("url"))
                .containsExactly(B);
    }

    @Test
    void aShortLinkBesideItsDestinationGivesTheCode() {
        ParsedFile reading = ParsedFile.of("Link,Custom Link,Destination URL,Engagements\n"
                + "go.example.org/x1,\"https://go.example.org/%E5%A4%8F, bit.ly/sun\"," + A + ",\"1,200\"");

        assertThat(reading.all("code")).containsExactly("x1", "夏", "sun");
        assertThat(reading.links()).extracting(RowLink::clicks).containsExactly(1200L, 0L, 0L);
        assertThat(reading.links())
                .extracting(RowLink::host)
                .containsExactly("go.example.org", "go.example.org", "bit.ly");
    }

    @Test
    void aMendedResultStillGivesTheOldCodes() {
        ParsedFile reading = ParsedFile.of("Link,Destination URL,shortUrl,error\nbit.ly/x1," + A + ",,url is required");

        assertThat(reading.all("code")).containsExactly("x1");
    }

    @Test
    void aCodeThatASpreadsheetTookForANumberComesFromTheShortUrl() {
        assertThat(ParsedFile.of("shortUrl,url,code\nhttps://s.example/007," + A + ",7")
                        .all("code"))
                .containsExactly("007");
    }

    @Test
    void theOrderOfDayAndMonthComesFromAnywhereInTheFile() {
        String file = "url,created\n" + (A + ",03/04/2025\n").repeat(3_000);

        assertThatThrownBy(() -> ParsedFile.of(file)).hasMessageContainingAll("'03/04/2025' in row 2", "dateOrder");
        assertThat(ParsedFile.of(file + B + ",25/04/2025").links().get(0).createdAt())
                .isEqualTo("2025-04-03T00:00:00Z");
        assertThat(ParsedFile.of(file + B + ",04/25/2025").links().get(0).createdAt())
                .isEqualTo("2025-03-04T00:00:00Z");
        assertThatThrownBy(() -> ParsedFile.of(file + B + ",04/25/2025\n" + B + ",25/04/2025"))
                .hasMessageContaining("both");
        assertThat(ParsedFile.of(file, "dateOrder=mdy", "tz=Asia/Shanghai")
                        .links()
                        .get(0)
                        .createdAt())
                .isEqualTo("2025-03-03T16:00:00Z");
    }

    @Test
    void aRecipientsOwnColumnsDoNotBecomeTheLinks() {
        ParsedFile reading = ParsedFile.of(
                "Code,Status,Phone\nC1,inactive,+4915112345\nC2,active,+4915167890",
                "personal=true",
                "url=" + A,
                "tags=sms");

        assertThat(reading.all("externalId")).containsExactly("+4915112345", "+4915167890");
        assertThat(reading.links().get(0).body().propertyNames())
                .containsExactlyInAnyOrder("url", "strategy", "tags", "externalId");
    }

    @Test
    void aBadRowIsNamedAndTotalsAreSkipped() {
        ParsedFile reading = ParsedFile.of("url,maxClicks\n" + A + ",3\n\nask Jane,1\n" + B + ",many\nTotal,4");

        assertThat(reading.all("url")).containsExactly(A);
        assertThat(reading.errors())
                .isEqualTo(Map.of(
                        4,
                        "url must be a web address, not 'ask Jane'",
                        5,
                        "maxClicks must be a whole number, not 'many'"));
    }

    @Test
    void aRecipientNamedLikeATotalGetsALink() {
        assertThat(ParsedFile.of("externalId\nr1\nSum\nr3", "url=" + A).all("externalId"))
                .containsExactly("r1", "Sum", "r3");
    }

    @Test
    void anUnquotedCommaFailsItsRowInsteadOfCuttingTheUrl() {
        ParsedFile reading = ParsedFile.of("url,title\n" + A + "?at=1,2,Map\n" + B + ",Plain");

        assertThat(reading.all("url")).containsExactly(B);
        assertThat(reading.errors().get(2)).contains("more cells than the header");
        assertThat(ParsedFile.of("url,title,\n" + A + ",Map,a note").errors()).isEmpty();
    }

    @Test
    void aLinkThatHadAPasswordIsRefusedWithoutIt() {
        ParsedFile reading = ParsedFile.of("url,hasPassword,passwordHash\n" + A + ",true,\n" + B + ",true,{noop}open");

        assertThat(reading.links()).isEmpty();
        assertThat(reading.errors()).containsOnlyKeys(2, 3);
    }

    @Test
    void whatTheWriterWritesComesBackExactly() {
        Random random = new Random(7);
        List<String> titles = Stream.generate(() -> random.ints(random.nextInt(6), 0, 14)
                        .mapToObj(i -> "=+-@'\" ,;\n\ta1中".substring(i, i + 1))
                        .collect(Collectors.joining()))
                .limit(5_000)
                .toList();
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        CsvWriter csv = new CsvWriter(file);
        csv.row("url", "title", "tags", "usedClicks", "passwordHash");
        titles.forEach(title -> csv.row(A, title, TagCell.write(List.of("a,b", "c|d")), 0, null));
        csv.finish();

        ParsedFile reading = ParsedFile.of(file.toByteArray());

        assertThat(reading.all("title")).isEqualTo(titles);
        assertThat(reading.links().get(0).body().get("tags").toString()).isEqualTo("[\"a,b\",\"c|d\"]");
    }

    @Test
    void aStrayQuoteSwallowsNoRows() {
        assertThat(ParsedFile.of("url,title\n" + A + ",\"Big\" sale\n" + B + ",5\" disk")
                        .all("title"))
                .containsExactly("\"Big\" sale", "5\" disk");
        assertThatThrownBy(() -> ParsedFile.of("url,title\n" + A + ",\"Big sale\n" + B + ",\"Other\"\n"))
                .hasMessageContaining("row 2 that is never closed");
        assertThatThrownBy(() -> ParsedFile.of("url,title\n" + A + ",\"" + "x".repeat(2 << 20)))
                .hasMessageContaining("Row 2 is longer than the limit");
    }

    @Test
    void whatIsNoTableOfLinksIsRefusedWithItsCause() {
        assertThatThrownBy(() -> ParsedFile.of("")).hasMessage("file is empty");
        assertThatThrownBy(() -> ParsedFile.of("url,title\n")).hasMessageContaining("no rows");
        assertThatThrownBy(() -> ParsedFile.of("name,phone\nJane,123")).hasMessageContaining("option url");
        assertThatThrownBy(() -> ParsedFile.of(HexFormat.of().parseHex("d0cf11e0a1b11ae1")))
                .hasMessageContaining(".xls");
        assertThatThrownBy(() -> ParsedFile.of((A + "\n").repeat(20_001))).hasMessageContaining("limit of 20,000 rows");
        assertThatThrownBy(() -> ParsedFile.of(A, "dryrun=true")).hasMessageContaining("dryrun");
    }

    @Test
    void namingTheDestinationKeepsTheOldCodes() {
        String file = "Link,Destination URL,Landing page\nbit.ly/x1," + A + "," + B;

        assertThat(ParsedFile.of(file, "urlColumn=B").all("code")).containsExactly("x1");
        assertThat(ParsedFile.of(file, "urlColumn=C").all("code")).containsExactly("x1");
        assertThat(ParsedFile.of(file.replace("bit.ly", "go.example.org"), "urlColumn=B")
                        .all("code"))
                .containsExactly("x1");
        assertThat(ParsedFile.of(file, "urlColumn=B", "shortUrlColumn=none").all("code"))
                .containsExactly("");
    }

    @Test
    void shortLinksThatAreLeftOutAreNamedInANote() {
        for (String file : List.of("Old,New\nbit.ly/x1," + A, "bit.ly/x1\t" + A, "Link,To\ngo.example.org/x1," + A)) {
            assertThat(ParsedFile.of(file, "urlColumn=B").plan().notes())
                    .as(file)
                    .anyMatch(note -> note.toString().contains("shortUrlColumn=A"));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '¦',
            quoteCharacter = '~',
            value = {
                "JSON ¦ [{\"url\": \"URL\", \"title\": \"a\"}]",
                "JSON ¦ \uFEFF{↵  \"links\": [↵    {↵      \"long_url\": \"URL\",↵      \"id\": 1↵    }↵  ]↵}",
                "JSON ¦ [↵\"URL\",↵\"URL\"↵]",
                "JSON ¦ [\"URL\",\"URL\",\"URL\"]",
                "JSON ¦ {\"url\":\"URL\"}↵{\"url\":\"URL\"}",
                "JSON ¦ ```json↵[[\"URL\", 1]]↵```",
                "XML ¦ <?xml version=\"1.0\"?>↵<urlset><url><loc>↵URL↵</loc></url></urlset>",
                "HTML ¦ <!DOCTYPE NETSCAPE-Bookmark-file-1>↵<A HREF=\"URL\">a</A>",
                "RTF ¦ {\\rtf1\\ansi↵URL\\↵}",
                "SQL ¦ -- A dump↵/*!40101 SET NAMES utf8 */;↵INSERT INTO `pages` VALUES↵('a', 'URL');"
            })
    void textThatIsNoTableIsRefused(String format, String file) {
        assertThatThrownBy(() -> ParsedFile.of(file.replace("URL", A).replace('↵', '\n'), "urlColumn=A"))
                .hasMessageContaining("file is " + format);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[Sale] shoes", "{name}", "<none>", "[\"a\",\"b\"]", "Set of 3", "# 1"})
    void aFirstCellThatStartsLikeAnotherFormatIsStillACell(String cell) {
        assertThat(ParsedFile.of(cell + "\t" + A).all("url")).containsExactly(A);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2030-01-31", "31.01.2030", "31 Jan 2030", "2030年1月31日", "47514"})
    void anExpiryWithNoTimeIsTheEndOfItsDay(String day) {
        ParsedFile column =
                ParsedFile.of("url,Valid from,Valid until\n" + A + "," + day + "," + day, "tz=Asia/Shanghai");

        assertThat(column.all("startsAt")).containsExactly("2030-01-30T16:00:00Z");
        assertThat(column.all("expiresAt")).containsExactly("2030-01-31T15:59:59.999Z");
        assertThat(ParsedFile.of(A, "expiresAt=" + day).all("expiresAt")).containsExactly("2030-01-31T23:59:59.999Z");
        assertThat(ParsedFile.of(A, "expiresAt=2030-01-31 00:00").all("expiresAt"))
                .containsExactly("2030-01-31T00:00:00Z");
    }

    @Test
    void expiredLinksThatMoveInAreNamedInANote() {
        String file = "url,code,expires\n" + A + ",a,2026-06-14\n" + A + ",b,2026-06-15\n" + A + ",,2020-01-01\n" + A
                + ",c,2020-01-01";

        assertThat(ParsedFile.of(file).plan().notes())
                .anyMatch(note -> note.toString().contains("Rows: 2, 5 (2 in all)"));
    }

    @Test
    void aResultRowThatWasNotMendedFailsAgain() {
        ParsedFile reading = ParsedFile.of("title,url,,shortUrl,error\nCut," + A
                + ",b,,The row has more cells\nCleared," + A + ",b,,\nMended,\"" + A + ",b\",,,The row has more cells");

        assertThat(reading.all("url")).containsExactly(A + ",b");
        assertThat(reading.errors()).containsOnlyKeys(2, 3);
    }

    @Test
    void aPlanOfTheFirstReleaseIsReadAsItWas() {
        String stored = """
    {"header":["url","expires","","shortUrl","error"],"width":5,"room":5,"columns":{"URL":0,"EXPIRES_AT":1},
    "defaults":{},"personal":false,"zone":"Z","notes":["A note."]}""";
        ImportPlan plan = ImportPlan.fromJson(stored);

        List<RowLink> links = new RowReader(plan).read(new SheetRow(2, List.of(A, "2030-01-31", "b"), Map.of(), 5));

        assertThat(links.get(0).body().path("expiresAt").asString()).isEqualTo("2030-01-31T00:00:00Z");
        assertThat(plan.strict()).isFalse();
        assertThat(plan.notes()).containsExactly(Message.verbatim("A note."));
    }

    @Test
    void aHeadingInTheDestinationTakesTheRowsCell() {
        ParsedFile file = ParsedFile.of(
                "First name,Phone\nJo & $1 Ü,+4915\nAl,",
                "personal=true",
                "url=" + A + "/{first name}?p={Phone}",
                "confirm=yes");

        assertThat(file.all("url")).containsExactly(A + "/Jo%20%26%20%241%20%C3%9C?p=%2B4915");
        assertThat(file.all("confirm")).containsExactly("true");
        assertThat(file.errors().get(3)).contains("{Phone}", "empty");
        assertThatThrownBy(() -> ParsedFile.of("Phone\n+4915", "url=" + A + "?c={City}"))
                .hasMessageContainingAll("{City}", "'Phone'");
    }

    @Test
    void personalModeIsSuggestedForAListOfPeople() {
        Message suggestion = Message.of("imports.suggest-personal");

        assertThat(ParsedFile.of("Name,Email\nJo,jo@example.com", "url=" + A)
                        .plan()
                        .notes())
                .contains(suggestion);
        assertThat(ParsedFile.of("Recipient,URL\nr1," + A + "\nr2," + A).plan().notes())
                .contains(suggestion);
        assertThat(ParsedFile.of("id,URL\n1," + A + "\n2," + B).plan().notes()).doesNotContain(suggestion);
        assertThat(ParsedFile.of("Name,Email\nJo,jo@example.com", "url=" + A, "personal=true")
                        .plan()
                        .notes())
                .isEmpty();
    }
}
