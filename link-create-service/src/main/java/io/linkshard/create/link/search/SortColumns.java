package io.linkshard.create.link.search;

/** The columns that order a part of a list. Comparisons are spelt out, because MySQL makes no index range of rows. */
record SortColumns(IndexScan scan, LinkOrder.Part part) {
    String value() {
        String table =
                scan.order() == part.sort() ? scan.alias() : part.sort() == LinkOrder.Sort.CREATED_AT ? "l" : "c";
        return table + "." + part.sort().column;
    }

    String list() {
        return "%1$s, %2$s.domain_id, %2$s.code".formatted(value(), scan.alias());
    }

    String orderBy() {
        return " ORDER BY " + (part.ascending() ? list() : list().replace(",", " DESC,") + " DESC");
    }

    Clause beyond(ListPosition position) {
        return compare(part.ascending() ? ">" : "<", "", position);
    }

    Clause upTo(ListPosition position) {
        return compare(part.ascending() ? "<" : ">", "=", position);
    }

    private Clause compare(String operator, String orEqual, ListPosition position) {
        long value = position.value() - part.offset();
        int domainId = position.key().domainId();
        return Clause.of(
                "(%1$s %3$s ? OR (%1$s = ? AND (%2$s.domain_id %3$s ? OR (%2$s.domain_id = ? AND %2$s.code %3$s%4$s ?))))"
                        .formatted(value(), scan.alias(), operator, orEqual),
                value,
                value,
                domainId,
                domainId,
                position.key().code().value());
    }
}
