package io.linkshard.create.link.create;

import io.linkshard.create.link.Link;
import io.linkshard.create.link.NewLink;
import io.linkshard.create.platform.problem.ApiException;

/** What became of one {@link NewLink}. */
public sealed interface CreateResult {

    record Done(How how, Link link) implements CreateResult {}

    record Failed(ApiException error) implements CreateResult {}

    enum How {
        CREATED,
        /** An equal link was there already. */
        REUSED,
        /** An earlier try of this very request made it. */
        RESUMED
    }

    default Done orThrow() {
        if (this instanceof Failed failed) {
            throw failed.error();
        }
        return (Done) this;
    }
}
