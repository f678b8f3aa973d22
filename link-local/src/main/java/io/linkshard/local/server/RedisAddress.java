package io.linkshard.local.server;

/** A Redis server and its password. */
public record RedisAddress(String host, int port, String password) {
    public String url() {
        return "redis://" + host + ":" + port;
    }
}
