package io.linkshard.create.platform.mysql;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.Shards;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.annotation.PreDestroy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The shard map. */
@Component
public final class Servers {
    private final List<Server> all = new ArrayList<>();
    private final Server[] byShard = new Server[Shards.COUNT];
    private final @Nullable Server history;

    Servers(MysqlSettings settings, MeterRegistry meters) {
        BiFunction<String, MysqlSettings.ExtraServer, Server> open = (name, other) -> new Server(
                name,
                other.url(),
                requireNonNullElse(other.username(), settings.username()),
                requireNonNullElse(other.password(), settings.password()),
                settings.poolSize(),
                name.equals("history") ? List.of() : List.copyOf(other.shardNumbers()),
                meters);
        List<Integer> rest = new ArrayList<>(Shards.all());
        for (MysqlSettings.ExtraServer other : settings.servers()) {
            all.add(open.apply("server" + all.size(), other));
            rest.removeAll(other.shardNumbers());
        }
        all.add(
                0,
                new Server(
                        "main",
                        settings.url(),
                        settings.username(),
                        settings.password(),
                        settings.poolSize(),
                        rest,
                        meters));
        all.forEach(server -> server.shards().forEach(shard -> byShard[shard] = server));
        history = settings.history() == null ? null : open.apply("history", settings.history());
    }

    /** The server with the unsharded tables. */
    public Server main() {
        return all.get(0);
    }

    public Server of(int shard) {
        return byShard[shard];
    }

    public Server historyOf(int shard) {
        return history != null ? history : of(shard);
    }

    /** The main server and those that hold shards. */
    public List<Server> all() {
        return List.copyOf(all);
    }

    /** Splits items by the server of their shard, keeping their order. */
    public <T> Map<Server, List<T>> split(Collection<T> items, Function<T, LinkKey> key) {
        return items.stream()
                .collect(Collectors.groupingBy(
                        item -> of(key.apply(item).shard()), LinkedHashMap::new, Collectors.toList()));
    }

    Optional<Server> historyServer() {
        return Optional.ofNullable(history);
    }

    List<Server> withHistory() {
        return Stream.concat(all.stream(), historyServer().stream()).toList();
    }

    @PreDestroy
    void close() {
        withHistory().forEach(Server::close);
    }
}
