package io.linkshard.create.console.page;

import io.linkshard.create.console.ConsolePaths;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A path and its query, in which a name may repeat. {@link #toString} is the address. */
public record PageAddress(String path, List<Field> fields) {
    public record Field(String name, String value) {}

    public List<String> values(String name) {
        return fields.stream()
                .filter(field -> field.name().equals(name))
                .map(Field::value)
                .toList();
    }

    /** With this as the name's only value, in the place of the first. Null or empty removes the name. */
    public PageAddress with(String name, @Nullable String value) {
        if (value == null || value.isEmpty()) {
            return without(name);
        }
        Field changed = new Field(name, value);
        return of(Stream.concat(fields.stream(), Stream.of(changed))
                .map(field -> field.name().equals(name) ? changed : field));
    }

    /** With one more value for the name. */
    public PageAddress adding(String name, String value) {
        return of(Stream.concat(fields.stream(), Stream.of(new Field(name, value))));
    }

    public PageAddress removing(String name, String value) {
        return of(fields.stream().filter(field -> !field.equals(new Field(name, value))));
    }

    public PageAddress without(String... names) {
        return of(fields.stream().filter(field -> !List.of(names).contains(field.name())));
    }

    public PageAddress at(String otherPath) {
        return new PageAddress(otherPath, fields);
    }

    @Override
    public String toString() {
        return fields.stream()
                .map(field -> ConsolePaths.encode(field.name()) + "=" + ConsolePaths.encode(field.value()))
                .collect(Collectors.joining("&", fields.isEmpty() ? path : path + "?", ""));
    }

    private PageAddress of(Stream<Field> changed) {
        return new PageAddress(path, changed.distinct().toList());
    }
}
