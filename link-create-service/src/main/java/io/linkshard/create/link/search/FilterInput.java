package io.linkshard.create.link.search;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.linkshard.create.platform.openapi.About;
import org.jspecify.annotations.Nullable;

/** The filters, for the OpenAPI description. {@link LinkFilters} reads them. */
public record FilterInput(
        @About("Words that must all occur in the code, URL, title, external id or tags") @Nullable
        String q,

        @About("The exact destination") @Nullable String url,
        @Nullable String group,
        @Nullable String tag,

        @About("active, scheduled, expired, used_up, disabled, banned, damaged, or deleted for the trash") @Nullable
        String status,

        @About("The id of the import that made the links") @JsonProperty("import") @Nullable
        Long importId,

        @About("Whether a person has clicked the link") @Nullable
        Boolean clicked,

        @Nullable String domain,
        @Nullable String externalId) {}
