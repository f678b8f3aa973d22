package io.linkshard.create.link.web;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.account.Caller;
import io.linkshard.create.link.NewLink;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.create.CreateResult;
import io.linkshard.create.link.create.LinkCreator;
import io.linkshard.create.link.idempotency.IdempotencyKeys;
import io.linkshard.create.link.idempotency.IdempotentRequest;
import io.linkshard.create.link.input.LinkInput;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.view.LinkView;
import io.linkshard.create.link.view.LinkViews;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Takes a request for one link or a batch from its JSON to its answer, with or without an idempotency key. */
@Component
@InRole(ServiceRole.API)
final class CreateHandler {
    static final int MAX_BATCH = 1_000;

    /** Each costs a slow hash, by design, so a thousand would hold a core for over a minute. */
    private static final int MAX_PASSWORDS = 50;

    private final LinkRequests requests;
    private final LinkCreator creator;
    private final LinkViews views;
    private final IdempotencyKeys keys;

    /** @param items in the order of the request */
    record BatchResult(List<ItemResult> items) {}

    CreateHandler(LinkRequests requests, LinkCreator creator, LinkViews views, IdempotencyKeys keys) {
        this.requests = requests;
        this.creator = creator;
        this.views = views;
        this.keys = keys;
    }

    /** The outcome always has a link: a failure is thrown. */
    ItemResult createOne(Caller caller, String channel, @Nullable String key, Input<LinkInput> input) {
        Supplier<NewLink> checked = () -> requests.newLink(caller.workspaceId(), Origin.of(caller, channel), input);
        if (key == null) {
            return create(checked.get());
        }
        IdempotentRequest keyed = keys.open(caller.workspaceId(), key, channel, input.json());
        return keyed.earlierAnswer(ItemResult.class).orElseGet(() -> {
            NewLink pinned = requireNonNull(keyed.withFixedCodes(new TreeMap<>(Map.of(0, checked.get())))
                    .get(0));
            return keyed.recordAnswer(create(pinned), ItemResult.class);
        });
    }

    /** @param batch with {@link #MAX_BATCH} links at most, which are counted while it is read */
    BatchResult createBatch(Caller caller, @Nullable String key, Input<Batch> batch) {
        JsonNode items = itemsOf(batch.valid());
        IdempotentRequest keyed = key == null ? null : keys.open(caller.workspaceId(), key, "batch", batch.json());
        Optional<BatchResult> earlier = keyed == null ? Optional.empty() : keyed.earlierAnswer(BatchResult.class);
        if (earlier.isPresent()) {
            return earlier.get();
        }
        SortedMap<Integer, ApiException> failures = new TreeMap<>();
        SortedMap<Integer, NewLink> checked = check(caller, items, failures);
        SortedMap<Integer, ItemResult> results =
                createAll(keyed == null ? checked : keyed.withFixedCodes(checked), failures);
        failures.forEach((index, error) -> results.put(index, ItemResult.of(error)));
        BatchResult result = new BatchResult(List.copyOf(results.values()));
        boolean unfinished = failures.values().stream().anyMatch(error -> error.retryAfter() != null);
        return keyed == null || unfinished ? result : keyed.recordAnswer(result, BatchResult.class);
    }

    private ItemResult create(NewLink link) {
        CreateResult.Done done = creator.create(link);
        return ItemResult.of(done.how(), views.of(done));
    }

    private static JsonNode itemsOf(Batch batch) {
        JsonNode items = batch.links();
        if (!items.isArray() || items.isEmpty()) {
            throw ApiException.invalid("links", Message.of("link.batch-size", MAX_BATCH));
        }
        Stream<JsonNode> passwords = items.valueStream().map(item -> item.path("password"));
        if (passwords.filter(JsonNode::isString).distinct().count() > MAX_PASSWORDS) {
            throw ApiException.invalid("links", Message.of("link.too-many-passwords", MAX_PASSWORDS));
        }
        return items;
    }

    private SortedMap<Integer, NewLink> check(Caller caller, JsonNode items, Map<Integer, ApiException> failures) {
        var newLink = requests.forBatch(caller.workspaceId(), Origin.of(caller, "batch"), false);
        SortedMap<Integer, NewLink> checked = new TreeMap<>();
        for (int index = 0; index < items.size(); index++) {
            try {
                if (items.get(index) instanceof ObjectNode item) {
                    checked.put(index, newLink.apply(Input.ofJson(item, LinkInput.class)));
                } else {
                    failures.put(
                            index, ApiException.invalid("links[" + index + "]", Message.of("input.not-an-object")));
                }
            } catch (ApiException e) {
                failures.put(index, e);
            }
        }
        return checked;
    }

    private SortedMap<Integer, ItemResult> createAll(
            SortedMap<Integer, NewLink> links, Map<Integer, ApiException> failures) {
        Iterator<CreateResult> creations =
                creator.createAll(List.copyOf(links.values())).iterator();
        SortedMap<Integer, CreateResult.Done> made = new TreeMap<>();
        for (int index : links.keySet()) {
            CreateResult creation = creations.next();
            if (creation instanceof CreateResult.Failed failed) {
                failures.put(index, failed.error());
            } else {
                made.put(index, creation.orThrow());
            }
        }
        Iterator<LinkView> viewed = views.ofCreations(made.values()).iterator();
        SortedMap<Integer, ItemResult> results = new TreeMap<>();
        made.forEach((index, done) -> results.put(index, ItemResult.of(done.how(), viewed.next())));
        return results;
    }
}
