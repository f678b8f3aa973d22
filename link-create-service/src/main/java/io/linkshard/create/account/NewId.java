package io.linkshard.create.account;

/** Where a mapper puts the id of the row it inserted. */
final class NewId {
    long value;
}
