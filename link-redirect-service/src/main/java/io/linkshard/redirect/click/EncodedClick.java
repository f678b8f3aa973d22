package io.linkshard.redirect.click;

/** A click as Kafka and the spool hold it. Its id is inside, so however often it is sent, it counts once. */
@SuppressWarnings("ArrayRecordComponent") // written once, and never compared
record EncodedClick(int shard, byte[] json) {}
