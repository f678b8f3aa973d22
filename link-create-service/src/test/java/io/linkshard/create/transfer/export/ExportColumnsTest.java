package io.linkshard.create.transfer.export;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.transfer.imports.ImportField;
import org.junit.jupiter.api.Test;

class ExportColumnsTest {
    @Test
    void everyFieldThatCanBeImportedIsExported() {
        assertThat(ImportField.all())
                .extracting(ImportField::key)
                .filteredOn(key -> !ExportColumns.HEADINGS.contains(key))
                .containsExactly("aliases", "password");
    }

    @Test
    void theReleasedColumnsKeepTheirPlaces() {
        assertThat(String.join(",", ExportColumns.HEADINGS))
                .startsWith(
                        "shortUrl,url,code,domain,title,group,tags,externalId,status,clicks,botClicks,importedClicks,"
                                + "firstClickAt,lastClickAt,createdAt,updatedAt,enabled,startsAt,expiresAt,fallbackUrl,redirectStatus,"
                                + "forwardQuery,maxClicks,usedClicks,hasPassword,passwordHash,confirm,rules,variants");
    }
}
