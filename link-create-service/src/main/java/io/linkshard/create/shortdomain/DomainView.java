package io.linkshard.create.shortdomain;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.linkshard.common.code.LinkKey;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
                withGrants ? domain.workspaces().stream().sorted().toList() : null);
    }
}
