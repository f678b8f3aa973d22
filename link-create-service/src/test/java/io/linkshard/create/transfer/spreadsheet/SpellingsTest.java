package io.linkshard.create.transfer.spreadsheet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneOffset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpellingsTest {
    private final DateParser dates = new DateParser(DateParser.Order.DMY, ZoneOffset.UTC);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2025-03-04T14:15:00Z",
                "2025-03-04T17:15:00.000+03:00",
                "2025-03-04 14:15",
                "2025/3/4 14:15:00",
                "2025-03-04 09:15:00 -0500",
                "2025-03-04 14:15:00+00",
                "2025-03-04 14:15:00 +0000 UTC",
                "2025年3月4日 下午2:15",
                "2025年03月04日14时15分",
                "04.03.2025 14:15",
                "4/3/25 2:15 PM",
                "4/3/2025, 2:15:00\u202fp.m.",
                "4 Mar 2025 14:15:00",
                "04-Mar-25 14:15",
                "March 4th, 2025 at 2:15pm",
                "Tue, 04 Mar 2025 14:15:00 GMT",
                "Tue Mar 04 2025 15:15:00 GMT+0100 (Central European Standard Time)",
                "2025-03-04 19:45 UTC+5:30",
                "45720.59375",
                "45720,59375",
                "1741097700",
                "1741097700000",
                "２０２５-０３-０４ １４:１５"
            })
    void aTimeIsReadInItsUsualSpellings(String typed) {
        assertThat(dates.parse(typed)).isEqualTo("2025-03-04T14:15:00Z");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"2025-02-30", "2025", "30", "soon", "04/25/2025", "2025-03-04 25:00", "2025-03-04 10:15 CST"})
    void whatIsNoDateIsNotGuessedAt(String typed) {
        assertThatThrownBy(() -> dates.parse(typed)).hasMessageContaining(typed);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1234000",
                "1,234,000",
                "1.234.000",
                "1 234 000",
                "1\u00a0234\u00a0000",
                "1'234'000",
                "12,34,000",
                "1,234,000.00",
                "1.234.000,0",
                "1234000.0",
                "1.234E+06",
                "1,234E6",
                "１２３４０００"
            })
    void aCountIsReadInItsUsualSpellings(String typed) {
        assertThat(CellValues.count(typed)).isEqualTo(1_234_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.5", "-3", "1,23", "1,234.567", "1.2K", "#N/A", "NaN", "1e99"})
    void whatIsNoCountIsNotGuessedAt(String typed) {
        assertThatThrownBy(() -> CellValues.count(typed)).hasMessageContaining(typed);
    }
}
