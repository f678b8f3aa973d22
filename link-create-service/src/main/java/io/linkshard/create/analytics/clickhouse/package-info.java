/**
 * The click log in ClickHouse, which is optional. MySQL still counts each visit once and decides every change to it.
 * {@link ClickCopyJob} copies the rows, and MySQL then keeps only the recent ones.
 */
@NullMarked
package io.linkshard.create.analytics.clickhouse;

import org.jspecify.annotations.NullMarked;
