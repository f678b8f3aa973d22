package io.linkshard.create.analytics.store;

/**
 * A visit on its way into a tally.
 *
 * @param link the link's {@link Subjects subject} in a rollup, which ranks its links; empty in the link's own tally
 */
record TallyEntry(int quarter, Visit visit, String link) {}
