package io.linkshard.create.transfer.export;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.Json;
import io.linkshard.create.link.view.LinkView;
import io.linkshard.create.transfer.imports.ImportField;
import io.linkshard.create.transfer.imports.TagCell;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ObjectUtils;
import org.springframework.util.ReflectionUtils;

/**
 * An export's columns, under the names that an import knows. A field that is added to both the create request and the
 * link's view gets a column at the end, with no change here.
 */
final class ExportColumns {
    /** Programs may rely on these positions. */
    private static final List<String> FIXED = List.of(
            "shortUrl",
            "url",
            "code",
            "domain",
            "title",
            "group",
            "tags",
            "externalId",
            "status",
            "clicks",
            "botClicks",
            "importedClicks",
            "firstClickAt",
            "lastClickAt",
            "createdAt",
            "updatedAt",
            "enabled",
            "startsAt",
            "expiresAt",
            "fallbackUrl",
            "redirectStatus",
            "forwardQuery",
            "maxClicks",
            "usedClicks",
            "hasPassword",
            "passwordHash",
            "confirm",
            "rules",
            "variants");

    private static final Map<String, Method> ACCESSORS = Stream.of(LinkView.class.getRecordComponents())
            .collect(Collectors.toUnmodifiableMap(RecordComponent::getName, RecordComponent::getAccessor));

    static final List<String> HEADINGS = Stream.of(
                    FIXED.stream(),
                    Stream.of("conversions", "revenue"),
                    ImportField.all().stream().map(ImportField::key).filter(ACCESSORS::containsKey))
            .flatMap(Function.identity())
            .distinct()
            .toList();

    private ExportColumns() {}

    static List<@Nullable Object> cells(LinkView link, long usedClicks, @Nullable String passwordHash) {
        List<@Nullable Object> cells = new ArrayList<>();
        for (String heading : HEADINGS) {
            cells.add(
                    switch (heading) {
                        case "tags" -> TagCell.write(link.tags());
                        case "usedClicks" -> link.maxClicks() == null ? null : usedClicks;
                        case "passwordHash" -> passwordHash;
                        case "revenue" ->
                            link.revenue().stream()
                                    .map(sum -> sum.amount() + " " + sum.currency())
                                    .collect(Collectors.joining("; "));
                        default -> cell(ReflectionUtils.invokeMethod(requireNonNull(ACCESSORS.get(heading)), link));
                    });
        }
        return cells;
    }

    private static @Nullable Object cell(@Nullable Object value) {
        if (value instanceof Enum<?> constant) {
            return constant.name().toLowerCase(Locale.ROOT);
        }
        if (value instanceof Collection<?> || value instanceof Map<?, ?> || value instanceof Record) {
            return ObjectUtils.isEmpty(value) ? "" : Json.MAPPER.writeValueAsString(value);
        }
        return value;
    }
}
