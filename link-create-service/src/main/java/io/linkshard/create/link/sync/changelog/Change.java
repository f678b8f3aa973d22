package io.linkshard.create.link.sync.changelog;

import io.linkshard.common.code.LinkKey;

/** One write to a link; version 1 is its creation. */
public record Change(long position, LinkKey key, long version) {}
