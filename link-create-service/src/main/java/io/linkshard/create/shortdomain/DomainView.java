package io.linkshard.create.shortdomain;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A short domain as the API shows it. */
public record DomainView(
        int id,
        String host,
        @Schema(description = "What its links begin with") String baseUrl,
        boolean isDefault,
        @Schema(description = "Where its / leads") @Nullable String rootUrl,

        @Schema(description = "Where its unknown codes lead") @Nullable
        String notFoundUrl,

        @Schema(description = "Its links work, but it takes no new ones")
        boolean retired,

        @Schema(description = "Whether a code may be typed in any case")
        boolean ignoreCase,

        @Nullable JsonNode appleAppSiteAssociation,
        @Nullable JsonNode assetLinks,

        @Schema(description = "Those that may use it; shown to administrators")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        List<Long> workspaces) {
    static DomainView of(ShortDomain domain, boolean withGrants) {
        return new DomainView(
                domain.id(),
                domain.host(),
                domain.baseUrl(),
                domain.id() == LinkKey.DEFAULT_DOMAIN,
                domain.rootUrl(),
                domain.notFoundUrl(),
                domain.retired(),
                domain.options().ignoreCase(),
                json(domain.options().appleAppSiteAssociation()),
                json(domain.options().assetLinks()),
                withGrants ? domain.workspaces().stream().sorted().toList() : null);
    }

    private static @Nullable JsonNode json(@Nullable String text) {
        return text == null ? null : Json.MAPPER.readTree(text);
    }
}
