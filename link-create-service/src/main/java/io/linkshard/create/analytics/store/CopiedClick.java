package io.linkshard.create.analytics.store;

/**
 * A row of the click log on its way to ClickHouse, or back.
 *
 * @param importId of the import that made the link, or 0
 * @param homeShard as in the click log, and so is {@code moved}
 * @param version when the row was read, in microseconds by MySQL's clock
 */
public record CopiedClick(ParsedClick click, long importId, int homeShard, boolean moved, long version) {
    public ClickRef ref() {
        return new ClickRef(click.shard(), click.id());
    }
}
