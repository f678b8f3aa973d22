package io.linkshard.create.shlink;

import java.util.List;

/**
 * The page of a list that was asked for.
 *
 * @param number from 1
 * @param size or {@link ShlinkQuery#ALL}
 */
record ShlinkPage(int number, int size) {
    record Pagination(long currentPage, long pagesCount, long itemsPerPage, long itemsInCurrentPage, long totalItems) {}

    record Listing<T>(List<T> data, Pagination pagination) {}

    /** The place of the first item. A page past the end is empty, so that a loop over the pages ends. */
    long offset(long total) {
        return Math.min(total, (number - 1) * sizeIn(total));
    }

    long count(long total) {
        return Math.min(sizeIn(total), total - offset(total));
    }

    <T> Listing<T> of(List<T> items, long total) {
        long pages = Math.max(1, (total + sizeIn(total) - 1) / sizeIn(total));
        return new Listing<>(items, new Pagination(number, pages, sizeIn(total), items.size(), total));
    }

    <T> Listing<T> cutFrom(List<T> all) {
        return of(all.stream().skip(offset(all.size())).limit(count(all.size())).toList(), all.size());
    }

    private long sizeIn(long total) {
        return size == ShlinkQuery.ALL ? Math.max(1, total) : size;
    }
}
