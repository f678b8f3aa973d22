package io.linkshard.create.link.web;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.linkshard.create.link.create.CreateResult;
import io.linkshard.create.link.view.LinkView;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Problem;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/** What became of one link of a request: the link or a problem, and the status that it alone would have had. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@Schema(name = "Outcome")
record ItemResult(
        int status, @Nullable LinkView link, @Nullable Problem problem) {
    static ItemResult of(CreateResult.How how, LinkView link) {
        return new ItemResult(
                (how == CreateResult.How.REUSED ? HttpStatus.OK : HttpStatus.CREATED).value(), link, null);
    }

    static ItemResult of(ApiException error) {
        return new ItemResult(error.type().status(), null, error.problem());
    }
}
