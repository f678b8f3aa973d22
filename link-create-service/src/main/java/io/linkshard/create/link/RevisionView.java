package io.linkshard.create.link;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.Map;

/**
 * One edit of a link, as its owner sees it.
 *
 * @param version the link's version after the edit
 * @param fields by their names in the API
 */
@Schema(name = "LinkChange")
public record RevisionView(long version, Instant changedAt, Origin by, Map<String, Revision.Difference> fields) {}
