package io.linkshard.create.link.input;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.ShortCode;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.NewLink;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.RequestId;
import io.linkshard.create.link.code.CodeRequest;
import io.linkshard.create.link.code.CodeSettings;
import io.linkshard.create.link.code.Strategy;
import io.linkshard.create.link.create.LinkCreator;
import io.linkshard.create.link.group.Group;
import io.linkshard.create.link.group.Groups;
import io.linkshard.create.link.group.Labels;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Fields;
import io.linkshard.create.shortdomain.Domains;
import io.linkshard.create.shortdomain.ShortDomain;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Checks what a caller asks for. The API, the console and imports all come through here with the API's own fields. */
@Component
public final class LinkRequests {
    private final OptionFields optionFields;
    private final Domains domains;
    private final Groups groups;
    private final CodeSettings codes;
    private final PasswordEncoder passwords;
    private final Clock clock;

    LinkRequests(
            OptionFields optionFields,
            Domains domains,
            Groups groups,
            CodeSettings codes,
            PasswordEncoder passwords,
            Clock clock) {
        this.optionFields = optionFields;
        this.domains = domains;
        this.groups = groups;
        this.codes = codes;
        this.passwords = passwords;
        this.clock = clock;
    }

    /** The key that a route's code and {@code domain} parameter name. */
    public LinkKey key(String code, @Nullable String domain) {
        ShortCode shortCode = ShortCode.parseOrNull(code);
        if (shortCode == null) {
            throw ApiException.notFound(Message.of("link.no-such-link"));
        }
        return new LinkKey(
                domains.byHost(domain)
                        .orElseThrow(() -> ApiException.notFound(Message.of("link.no-such-link")))
                        .id(),
                shortCode);
    }

    /** Writes nothing: a new group is made together with its first link. */
    public NewLink newLink(long workspaceId, Origin origin, ObjectNode body) {
        return newLink(workspaceId, origin, body, passwordHasher());
    }

    /** For many links, which can share one {@link #passwordHasher}. */
    public NewLink newLink(long workspaceId, Origin origin, ObjectNode body, UnaryOperator<String> hasher) {
        return read(workspaceId, origin, body, hasher);
    }

    /** As {@link #newLink}, but it makes no hash, so the result is only for {@link LinkCreator#foresee}. */
    public NewLink trial(long workspaceId, Origin origin, ObjectNode body) {
        return read(workspaceId, origin, body, password -> "unhashed");
    }

    private NewLink read(long workspaceId, Origin origin, ObjectNode body, UnaryOperator<String> hasher) {
        Fields in = new Fields(body).require("url");
        Consumer<LinkOptions.Draft> given = optionFields.read(in, hasher);
        ShortCode custom = in.text("code", ShortCode::new);
        ShortDomain domain = in.text(
                "domain",
                host -> domains.byHost(host)
                        .filter(found -> found.takesLinksOf(workspaceId))
                        .orElseThrow(() -> new InvalidValueException(Message.of("domain.not-in-workspace"))));
        String groupName = groupName(in);
        Strategy asked = in.choice("strategy", Strategy.class);
        Integer length = in.integer("length", CodeSettings.MIN_LENGTH, CodeSettings.MAX_LENGTH);
        boolean reuse = in.bool("reuse", true);
        in.finish();

        LinkOptions.Draft draft = new LinkOptions.Draft();
        given.accept(draft);
        LinkOptions options = draft.build().checked();
        // A mistyped year must not send out a million dead links. An import may bring ended ones along.
        if (origin.importId() == null
                && options.expiresAt() != null
                && !options.expiresAt().isAfter(clock.instant())) {
            throw ApiException.invalid("expiresAt", Message.of("input.not-in-future"));
        }

        Optional<Group> existing = groups.find(workspaceId, groupName);
        Group group = existing.orElseGet(
                () -> new Group(groupName.hashCode() | Long.MIN_VALUE, workspaceId, groupName, null, null, null));
        Strategy strategy = asked != null
                ? asked
                : options.guarded() ? Strategy.RANDOM : requireNonNullElse(group.strategy(), codes.strategy());
        // A group's length suits the group's kind of code, and must not shorten a secret one.
        Integer groupLength =
                strategy == requireNonNullElse(group.strategy(), codes.strategy()) ? group.codeLength() : null;
        CodeRequest code = new CodeRequest(
                custom,
                strategy,
                length != null ? length : requireNonNullElse(groupLength, codes.lengthFor(strategy)),
                reuse && strategy == Strategy.HASH && !options.guarded(),
                null);
        int domainId = domain != null ? domain.id() : domainOf(group);
        return new NewLink(
                workspaceId,
                domainId,
                options.with(d -> d.groupId = group.id()),
                code,
                origin,
                RequestId.random(),
                false,
                null,
                0,
                0,
                existing.isPresent() ? null : groupName);
    }

    /** A JSON merge patch, checked once and then good for any number of the workspace's links. */
    public UnaryOperator<Link> patch(long workspaceId, ObjectNode body) {
        return patch(workspaceId, body, passwordHasher());
    }

    /** @param hasher gives the hash of the password, if the patch sets one */
    public UnaryOperator<Link> patch(long workspaceId, ObjectNode body, UnaryOperator<String> hasher) {
        Fields in = new Fields(body);
        if (in.has("url")) {
            in.require("url");
        }
        Consumer<LinkOptions.Draft> given = optionFields.read(in, hasher);
        String groupName = in.has("group") ? groupName(in) : null;
        Stream.of("code", "domain", "strategy", "length", "reuse")
                .filter(in::has)
                .forEach(name -> in.reject(name, Message.of("link.immutable")));
        in.finish();
        return link -> {
            LinkOptions options = link.options().with(given).checked();
            return link.edited(
                    groupName == null
                            ? options
                            : options.with(draft -> draft.groupId =
                                    groups.obtain(workspaceId, groupName).id()));
        };
    }

    /** Pays for the slow hash once for each password that it is given. It is for one thread, and one request. */
    public UnaryOperator<String> passwordHasher() {
        Map<String, String> hashes = new HashMap<>();
        return password -> hashes.computeIfAbsent(password, typed -> requireNonNull(passwords.encode(typed)));
    }

    private int domainOf(Group group) {
        ShortDomain domain = domains.byId(requireNonNullElse(group.domainId(), LinkKey.DEFAULT_DOMAIN));
        if (!domain.takesLinksOf(group.workspaceId())) {
            throw ApiException.invalid("domain", Message.of("link.group-domain-closed", domain.host()));
        }
        return domain.id();
    }

    private static String groupName(Fields in) {
        return requireNonNullElse(in.text("group", name -> Labels.of(name, Group.MAX_NAME)), Group.DEFAULT);
    }
}
