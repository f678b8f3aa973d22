package io.linkshard.create.transfer.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.common.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

/** The files that other shorteners give. */
class OtherShortenersTest {
    private static final String A = "https://example.com/a";
    private static final String B = "https://example.com/b";

    static final String SHLINK_PAGE = """
            {"shortUrls": {"data": [{"shortCode": "007", "shortUrl": "https://s.example/007", "longUrl": "https://example.com/a",
              "dateCreated": "2024-02-03T09:00:00+08:00", "visitsSummary": {"total": 9, "nonBots": 7, "bots": 2},
              "tags": ["a,b", "c"], "meta": {"validSince": null, "validUntil": "2090-01-01T00:00:00+00:00", "maxVisits": 10},
              "domain": null, "title": null, "forwardQuery": false}], "pagination": {"currentPage": 1, "pagesCount": 2}}}
            """;

    static final String DUMP = """
            /*M!999999\\- enable the sandbox mode */
            -- It's a dump; of three tables
            /*!40101 SET NAMES utf8mb4 */;
            CREATE TABLE `go_options` (`option_id` bigint(20), `option_value` longtext, PRIMARY KEY (`option_id`));
            INSERT INTO `go_options` VALUES (1,'a:1:{s:3:\\"x\\";}; INSERT INTO go_url VALUES (1);');
            DROP TABLE IF EXISTS `go_url`;
            CREATE TABLE IF NOT EXISTS `go_url` (
              `url` text NOT NULL, `keyword` varchar(100) COMMENT 'a, (b', `owner` enum('a','b'),
              `title` text, `timestamp` timestamp DEFAULT current_timestamp(), `ip` varchar(41), `clicks` int(10),
              PRIMARY KEY (`keyword`), KEY `ip` (`ip`)
            ) ENGINE=InnoDB;
            INSERT INTO `go_url` VALUES ('https://example.com/a?b=(1),\\'2\\';','one','a','It''s \\"ok\\" -- \\\\','2023-01-02 03:04:05','192.0.2.1',5),
            (_binary 'https://example.com/b',0x74776F,NULL,NULL,NOW(),'192.0.2.1',-1);
            # The last one has no semicolon.
            insert ignore into go_url (keyword, url) values (X'C3A9', "https://example.com/b")
            """;

    static final String REDIRECTS = """
            # Moved pages
            /docs/  https://example.com/a  301!  # forced
            https://old.example/caf%C3%A9\thttps://example.com/b#top\t303

            /news/*      https://example.com/news/:splat
            /*           https://example.com
            /blog/:year  https://example.com/b
            /shop        https://example.com/de  302  Country=de
            /item id=:id https://example.com/b
            /inside      /index.html  200
            """;

    @Test
    void shlinksExportHasEscapedCodesAndForwardsTheQuery() {
        String file = "createdAt,domain,shortCode,shortUrl,longUrl,title,tags,visits\n"
                + "2024-02-03T09:00:00+08:00,s.example,caf%C3%A9+%2Fx,http://s.example/café," + A + ",,,7";

        assertThat(ParsedFile.of(file).all("code")).containsExactly("café+/x");
        assertThat(ParsedFile.of(file).all("forwardQuery")).containsExactly("true");
        assertThat(ParsedFile.of(file, "forwardQuery=false").all("forwardQuery"))
                .containsExactly("false");
        assertThat(ParsedFile.of("Short code,Long URL\nx," + A).all("forwardQuery"))
                .containsExactly("");
    }

    @Test
    void aShortDomainMayResembleItsDestinations() {
        assertThat(ParsedFile.of("Link,Destination URL\nhttps://shop.example/3k,https://shop.example.com/one")
                        .all("code"))
                .containsExactly("3k");
    }

    @Test
    void shlinksJsonBringsItsLimits() {
        RowLink link = ParsedFile.of(SHLINK_PAGE).links().get(0);

        assertThat(link.body().toString()).isEqualToIgnoringWhitespace("""
                {"url":"https://example.com/a","forwardQuery":false,"maxClicks":10,"tags":["a,b","c"],
                "expiresAt":"2090-01-01T00:00:00Z","code":"007"}""");
        assertThat(link)
                .extracting(RowLink::host, RowLink::clicks, RowLink::usedClicks, RowLink::createdAt)
                .containsExactly("s.example", 7L, 9L, Instant.parse("2024-02-03T01:00:00Z"));
    }

    @Test
    void pagesMayFollowEachOtherOrStandInAnArray() {
        String second = SHLINK_PAGE.replace("007", "two");

        for (String file : List.of(SHLINK_PAGE + second, "\uFEFF// Two pages\n[" + SHLINK_PAGE + "," + second + ",]")) {
            assertThat(ParsedFile.of(file).all("code")).containsExactly("007", "two");
        }
    }

    @Test
    void dubsJsonBringsPasswordsAndTargeting() {
        ParsedFile file = ParsedFile.of("""
                [{"id": "l1", "domain": "dub.sh", "key": "app", "url": "https://example.com/a", "shortLink": "https://dub.sh/app",
                  "password": "secret", "ios": "https://example.com/ios", "android": null, "clicks": 3, "externalId": "e1",
                  "geo": {"DE": "https://example.com/de", "AT": "https://example.com/de"}, "tags": [{"id": "t", "name": "sale"}]}]""");

        assertThat(file.links().get(0).body()).isEqualTo(Json.MAPPER.readTree("""
                {"url": "https://example.com/a", "code": "app", "externalId": "e1", "password": "secret", "tags": ["sale"],
                 "rules": [{"url": "https://example.com/ios", "when": {"os": ["ios"]}},
                           {"url": "https://example.com/de", "when": {"country": ["DE", "AT"]}}]}"""));
    }

    @Test
    void aKuttLinkWithAPasswordFailsRatherThanComesOpen() {
        ParsedFile file = ParsedFile.of("""
                {"limit": 10, "skip": 0, "total": 2, "data": [
                  {"address": "one", "link": "https://kutt.it/one", "target": "https://example.com/a", "description": "One",
                   "banned": true, "password": false, "visit_count": 4, "expire_in": null},
                  {"address": "two", "link": "https://kutt.it/two", "target": "https://example.com/b", "password": true}]}""");

        assertThat(file.all("title")).containsExactly("One");
        assertThat(file.all("enabled")).containsExactly("false");
        assertThat(file.errors().get(2)).startsWith("password is needed");
    }

    @Test
    void brokenJsonNamesItsLine() {
        assertThatThrownBy(() -> ParsedFile.of(SHLINK_PAGE + SHLINK_PAGE.substring(0, 60)))
                .hasMessageContaining("cut short in line 5");
        assertThatThrownBy(() -> ParsedFile.of(SHLINK_PAGE + "{\"x\": [" + "[],".repeat(1 << 20)))
                .hasMessageContaining("Row 2 is longer than the limit");
    }

    @Test
    void aDumpIsReadByItsColumnsAndWithoutAddresses() {
        ParsedFile file = ParsedFile.of(DUMP);

        assertThat(file.all("code")).containsExactly("one", "two", "é");
        assertThat(file.all("url")).containsExactly(A + "?b=(1),'2';", B, B);
        assertThat(file.all("title")).containsExactly("It's \"ok\" -- \\", "", "");
        assertThat(file.links()).extracting(RowLink::clicks).containsExactly(5L, 0L, 0L);
        assertThat(file.rows().toString()).doesNotContain("192.0.2.1");
    }

    @Test
    void aDumpThatNamesNoColumnsHasThoseOfYourls() {
        String insert = "INSERT INTO %s VALUES ('%s','" + A + "','T','2023-01-02 03:04:05','192.0.2.1',5);\n";
        String two = insert.formatted("a_url", "a") + insert.formatted("b_url", "b");

        assertThatThrownBy(() -> ParsedFile.of(two)).hasMessageContaining("sheet to a_url or b_url");
        assertThat(ParsedFile.of(two, "sheet=b_url").all("code")).containsExactly("b");
    }

    @Test
    void aDamagedDumpMakesNothing() {
        assertThatThrownBy(() -> ParsedFile.of(DUMP.substring(0, DUMP.indexOf("NOW()"))))
                .hasMessageContaining("The dump is incomplete");
        assertThatThrownBy(() -> ParsedFile.of(DUMP.replace("It''s", "It's"))).hasMessageContaining("line 12");
        assertThatThrownBy(() -> ParsedFile.of(DUMP.replace("'one','a',", "'one',")))
                .hasMessageContaining("line 12");
        assertThatThrownBy(() -> ParsedFile.of(DUMP.replace("-1);", "-1)"))).hasMessageContaining("line 15");
    }

    @Test
    void aRedirectThatALinkCannotFollowFailsItsLine() {
        ParsedFile file = ParsedFile.of(REDIRECTS);

        assertThat(file.all("code")).containsExactly("docs", "café", "news");
        assertThat(file.all("url")).containsExactly(A, B + "#top", "https://example.com/news");
        assertThat(file.all("redirectStatus")).containsExactly("301", "302", "");
        assertThat(file.all("forwardPath")).containsExactly("", "", "true");
        assertThat(file.links().get(1).host()).isEqualTo("old.example");
        assertThat(file.errors()).containsOnlyKeys(6, 7, 8, 9, 10);
        assertThat(file.errors().get(8)).contains("a condition: 'shop Country=de'");
    }

    @Test
    void anyFileMayBeGzipped() throws IOException {
        for (String file : List.of(SHLINK_PAGE, DUMP, REDIRECTS, "url,code\n" + A + ",x")) {
            assertThat(ParsedFile.of(gzip(file.getBytes(UTF_8))).links())
                    .isNotEmpty()
                    .isEqualTo(ParsedFile.of(file).links());
        }
        byte[] packed = gzip(DUMP.getBytes(UTF_8));
        assertThatThrownBy(() -> ParsedFile.of(Arrays.copyOf(packed, packed.length - 9)))
                .hasMessageContaining("incomplete gzip");
        assertThatThrownBy(() -> ParsedFile.of(gzip(packed))).hasMessageContaining("more than once");
        assertThatThrownBy(() -> ParsedFile.of(gzip(new byte[9 << 20])))
                .hasMessageContaining("unpacks to more than the limit of 8 MiB");
    }

    static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(content);
        }
        return packed.toByteArray();
    }
}
