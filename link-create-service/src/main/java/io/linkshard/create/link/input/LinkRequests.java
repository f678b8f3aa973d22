package io.linkshard.create.link.input;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.ShortCode;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.NewLink;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.code.Alphabet;
import io.linkshard.create.link.code.AlphabetChoice;
import io.linkshard.create.link.code.CodeRequest;
import io.linkshard.create.link.code.CodeSettings;
import io.linkshard.create.link.code.Strategy;
import io.linkshard.create.link.create.LinkCreator;
import io.linkshard.create.link.group.Group;
import io.linkshard.create.link.group.Groups;
import io.linkshard.create.link.group.Labels;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.shortdomain.Destinations;
import io.linkshard.create.shortdomain.Domains;
import io.linkshard.create.shortdomain.ShortDomain;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Validates requests to create and edit links, whether they come from the API, the console or an import. The request
 * records limit each field, and {@link LinkOptions#checked} has the rules between fields.
 */
@Component
public final class LinkRequests {
    private final OptionParser optionParser;
    private final Domains domains;
    private final Groups groups;
    private final CodeSettings codes;
    private final PasswordHasher passwords;
    private final Clock clock;

    LinkRequests(
            Destinations destinations,
            Domains domains,
            Groups groups,
            CodeSettings codes,
            PasswordHasher passwords,
            Clock clock) {
        this.optionParser = new OptionParser(destinations::accept);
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
    public NewLink newLink(long workspaceId, Origin origin, Input<LinkInput> input) {
        return forBatch(workspaceId, origin, false).apply(input);
    }

    /**
     * As {@link #newLink}, for the links of one batch, on one thread. Each password is hashed once and each group is
     * looked up once: that a group does not exist is in no cache, and would cost a query for every link.
     *
     * @param dryRun hashes no password, so the results are only for {@link LinkCreator#dryRun}
     */
    public Function<Input<LinkInput>, NewLink> forBatch(long workspaceId, Origin origin, boolean dryRun) {
        UnaryOperator<String> hasher = dryRun ? password -> "unhashed" : passwordHasher(workspaceId);
        Map<String, Optional<Group>> known = new HashMap<>();
        return input -> newLink(
                workspaceId,
                origin,
                input,
                hasher,
                name -> known.computeIfAbsent(name, same -> groups.find(workspaceId, name)));
    }

    private NewLink newLink(
            long workspaceId,
            Origin origin,
            Input<LinkInput> input,
            UnaryOperator<String> hasher,
            Function<String, Optional<Group>> groupNamed) {
        LinkInput given = input.unchecked();
        Consumer<LinkOptions.Draft> changes = optionParser.parse(input, given.asPatch(), hasher);
        ShortCode custom = input.parse("code", given.code(), ShortCode::new);
        ShortDomain domain = input.parse("domain", given.domain(), host -> ownDomain(workspaceId, host));
        String groupName = groupName(input, given.group());
        LinkInput request = input.valid();

        Optional<Group> existing = groupNamed.apply(groupName);
        // A group that is yet to be made stands in with an id that no stored group has.
        Group group = existing.orElseGet(
                () -> new Group(groupName.hashCode() | Long.MIN_VALUE, workspaceId, groupName, null, null, null, null));
        LinkOptions options = LinkOptions.DEFAULTS.with(changes.andThen(draft -> draft.groupId = group.id()));
        ShortDomain home = domain != null ? domain : domainOf(group);
        return NewLink.of(
                workspaceId,
                home.id(),
                options,
                codeRequest(request, custom, options, group, home),
                origin,
                existing.isPresent() ? null : groupName,
                clock.instant());
    }

    /** The patch is checked once, and is then good for any number of the workspace's links. */
    public UnaryOperator<Link> patch(long workspaceId, Input<LinkPatch> input) {
        return patch(workspaceId, input, passwordHasher(workspaceId));
    }

    /** @param hasher gives the hash of the password, if the patch sets one */
    public UnaryOperator<Link> patch(long workspaceId, Input<LinkPatch> input, UnaryOperator<String> hasher) {
        Consumer<LinkOptions.Draft> changes = optionParser.parse(input, input.unchecked(), hasher);
        String groupName =
                input.has("group") ? groupName(input, input.unchecked().group()) : null;
        Stream.of("code", "domain", "strategy", "alphabet", "length", "reuse")
                .filter(input::has)
                .forEach(name -> input.reject(name, Message.of("link.immutable")));
        input.valid();
        return link -> {
            // The edit comes first, so that one which is refused makes no group.
            Link edited = link.edited(link.options().with(changes));
            return groupName == null
                    ? edited
                    : edited.edited(edited.options()
                            .with(draft -> draft.groupId =
                                    groups.obtain(workspaceId, groupName).id()));
        };
    }

    /** Pays for the slow hash once for each password that it is given. It is for one thread, and one request. */
    public UnaryOperator<String> passwordHasher(long workspaceId) {
        Map<String, String> hashes = new HashMap<>();
        return password -> hashes.computeIfAbsent(password, typed -> passwords.hash(workspaceId, typed));
    }

    private CodeRequest codeRequest(
            LinkInput request, @Nullable ShortCode custom, LinkOptions options, Group group, ShortDomain domain) {
        Strategy usual = requireNonNullElse(group.strategy(), codes.strategy());
        Strategy strategy = requireNonNullElse(request.strategy(), options.guarded() ? Strategy.RANDOM : usual);
        // A group's length suits the group's kind of code, and must not shorten a secret one.
        Integer groupLength = strategy == usual ? group.codeLength() : null;
        int usualLength = requireNonNullElse(groupLength, codes.lengthFor(strategy));
        // Where case is ignored, a code in two cases is no harder to guess than one in lower case.
        boolean readable = domain.options().ignoreCase()
                || (request.alphabet() != null ? request.alphabet() : group.alphabet()) == AlphabetChoice.READABLE;
        if (readable && (groupLength == null || group.alphabet() != AlphabetChoice.READABLE)) {
            usualLength = Alphabet.READABLE.lengthToMatch(codes.alphabet(), usualLength);
        }
        boolean reuse = requireNonNullElse(request.reuse(), true) && strategy == Strategy.HASH && !options.guarded();
        return new CodeRequest(
                custom, strategy, requireNonNullElse(request.length(), usualLength), reuse, null, readable);
    }

    private ShortDomain ownDomain(long workspaceId, String host) {
        return domains.byHost(host)
                .filter(found -> found.takesLinksOf(workspaceId))
                .orElseThrow(() -> new InvalidValueException(Message.of("domain.not-in-workspace")));
    }

    private ShortDomain domainOf(Group group) {
        ShortDomain domain = domains.byId(requireNonNullElse(group.domainId(), LinkKey.DEFAULT_DOMAIN));
        if (!domain.takesLinksOf(group.workspaceId())) {
            throw ApiException.invalid("domain", Message.of("link.group-domain-closed", domain.host()));
        }
        return domain;
    }

    private static String groupName(Input<?> input, @Nullable String given) {
        return requireNonNullElse(input.parse("group", given, name -> Labels.of(name, Group.MAX_NAME)), Group.DEFAULT);
    }
}
