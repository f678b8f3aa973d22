package io.linkshard.create.console.page.link;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.link.search.Breakdown;
import io.linkshard.create.link.search.CampaignReport;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CampaignLineTest {
    @Test
    void eachNumberLeadsToItsLinksWithinTheReportsFilter() {
        CampaignLine line = CampaignLine.of(row("a&b"), Breakdown.UTM_SOURCE, Map.of("import", "7"));

        assertThat(line.links().list()).isEqualTo("/console/links?import=7&utmSource=a%26b");
        assertThat(line.notClicked())
                .isEqualTo(new CampaignLine.Figure(6, "/console/links?clicked=false&import=7&utmSource=a%26b"));
        assertThat(line.repeat().list()).isEqualTo("/console/links?import=7&minClicks=2&utmSource=a%26b");
        assertThat(line.converted())
                .isEqualTo(new CampaignLine.Figure(2, "/console/links?converted=true&import=7&utmSource=a%26b"));
    }

    @Test
    void theLinksWithNoValueAreListedToo() {
        assertThat(CampaignLine.of(row(null), Breakdown.TAG, Map.of()).links().list())
                .isEqualTo("/console/links?without=tag");
    }

    @Test
    void aListIsNeverWiderThanItsNumber() {
        assertThat(CampaignLine.of(row("other"), Breakdown.TAG, Map.of("tag", "spring"))
                        .links()
                        .list())
                .isNull();
        assertThat(CampaignLine.of(row(null), Breakdown.TAG, Map.of("without", "utmSource"))
                        .links()
                        .list())
                .isNull();
        assertThat(CampaignLine.of(row("spring"), Breakdown.TAG, Map.of("minClicks", "5"))
                        .repeat()
                        .list())
                .contains("minClicks=5");
    }

    private static CampaignReport.CampaignRow row(String value) {
        return new CampaignReport.CampaignRow(value, 10, 4, 0.4, 1, 5, 2, 0.2, 3, List.of());
    }
}
