package io.linkshard.create.link.web;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.linkshard.create.link.create.Creation;
import io.linkshard.create.link.view.LinkView;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Problem;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/** What became of one link of a request: the link or a problem, and the status that it alone would have had. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@Schema(name = "Outcome")
record Outcome(
        int status, @Nullable LinkView link, @Nullable Problem problem) {
    static Outcome of(Creation.How how, LinkView link) {
        return new Outcome((how == Creation.How.REUSED ? HttpStatus.OK : HttpStatus.CREATED).value(), link, null);
    }

    static Outcome of(ApiException error) {
        return new Outcome(error.type().status(), null, error.problem());
    }
}
