package io.linkshard.system;

import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.sync.RedisCommands;
import io.linkshard.local.Secrets;
import io.linkshard.local.process.InstalledFiles;
import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.process.Ports;
import io.linkshard.local.process.StackDirectory;
import io.linkshard.local.process.Tuning;
import io.linkshard.local.server.KafkaServer;
import io.linkshard.local.server.MySqlAddress;
import io.linkshard.local.server.MySqlServer;
import io.linkshard.local.server.RedisAddress;
import io.linkshard.local.server.RedisServer;
import io.linkshard.local.service.ConnectionSettings;
import io.linkshard.local.service.Service;
import io.linkshard.local.service.Service.Listener;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The whole system as real processes, for system tests and benchmarks.
 *
 * <p>Ordinary tests use {@link #shared()}, say so with {@link UsesShared}, and keep apart by their own codes, URLs and {@link #newWorkspace()
 * workspaces}. A test that needs other settings, or harms a process, starts a stack of its own from {@link
 * #plan(String)}. Logs stay in {@code link-local/target/stacks/NAME/logs}.
 */
public final class TestStack implements AutoCloseable {
    /** The one site that {@link #shared()} lets call its API from a browser. */
    public static final String CORS_ORIGIN = "https://app.example";

    private static final int SHARDS = 63;
    private static final Map<String, FutureTask<TestStack>> LONG_LIVED = new ConcurrentHashMap<>();
    private static RedisClient redisClient;

    private final StackPlan plan;
    private final StackDirectory directory;
    private final Secrets secrets = Secrets.generate();
    private final StackNamespace namespace = new StackNamespace();
    private final List<ManagedProcess> servers = new CopyOnWriteArrayList<>();
    private final List<MySqlServer> mysqlServers = new ArrayList<>();
    private final List<Service> creates = new CopyOnWriteArrayList<>();
    private final List<Service> redirects = new CopyOnWriteArrayList<>();
    private final Listener firstCreate = Listener.onFreePorts();
    private final Listener firstRedirect = Listener.onFreePorts();
    private final RedisServer redisServer;
    private final KafkaServer kafkaServer;
    private final ConnectionSettings wiring;
    private StatefulRedisConnection<String, String> redisConnection;
    private boolean closed;

    TestStack(StackPlan plan) {
        this.plan = plan;
        directory = emptyDirectory(plan.name);
        for (int i = 0; i < plan.mysqlServers; i++) {
            mysqlServers.add(add(
                    new MySqlServer(name("mysql", i), directory, Ports.free(), secrets.mysqlPassword(), plan.tuning)));
        }
        redisServer =
                plan.ownRedis ? add(new RedisServer("redis", directory, Ports.free(), secrets.redisPassword())) : null;
        kafkaServer = plan.ownKafka ? add(new KafkaServer("kafka", directory, Ports.free(), plan.tuning)) : null;
        wiring = new ConnectionSettings(
                mysqlServers.isEmpty()
                        ? namespace.createDatabase()
                        : mysqlServer().address(),
                plan.ownRedis ? redisServer.address() : SharedServers.get().redis(),
                plan.ownKafka
                        ? kafkaServer.bootstrapServers()
                        : SharedServers.get().kafka(),
                firstCreate.url(),
                secrets.internalSecret());
        while (creates.size() < plan.createInstances) {
            addCreate();
        }
        while (redirects.size() < plan.redirectNodes) {
            addRedirect();
        }
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** The stack of all ordinary tests: started at its first use, stopped when the JVM ends. Never harm or close it. */
    public static TestStack shared() {
        // Beside another class that keeps both cores busy, checking a password can take longer than the default allows.
        return longLived(
                "shared",
                plan -> plan.set("LINK_CREATE_TIMEOUT", "10s")
                        .set("LINK_CORS_ALLOWED_ORIGINS", CORS_ORIGIN)
                        .adjust(TestStack::showRoutes)
                        .start());
    }

    /**
     * Like {@link #shared()}, with open registration and two create services: the first counts clicks and the second runs
     * jobs. A test may kill either, since the next call starts it again.
     */
    public static TestStack pair() {
        TestStack pair = longLived("pair", plan -> {
            TestStack stack = plan.createInstances(2)
                    .set("LINK_ACCOUNTS_REGISTRATION", "true")
                    .build();
            stack.create(0).set("LINK_ROLES", "api,analytics");
            stack.create(1).set("LINK_ROLES", "api,jobs");
            return stack;
        });
        pair.start();
        return pair;
    }

    /** For the test that walks every route. */
    private static void showRoutes(ManagedProcess process) {
        if (process instanceof Service service && service.kind() == Service.Kind.CREATE) {
            service.set("MANAGEMENT_ENDPOINTS_WEB_EXPOSURE_INCLUDE", "health,prometheus,mappings");
        }
    }

    private static TestStack longLived(String name, Function<StackPlan, TestStack> maker) {
        FutureTask<TestStack> once =
                LONG_LIVED.computeIfAbsent(name, same -> new FutureTask<>(() -> maker.apply(plan(name))));
        once.run();
        try {
            return once.get();
        } catch (ExecutionException | InterruptedException e) {
            throw new IllegalStateException("The stack " + name + " did not start.", e);
        }
    }

    /** Begins a private stack; the name is that of its folder. */
    public static StackPlan plan(String name) {
        return new StackPlan(name);
    }

    /** Starts whatever does not run, all at once, and waits until all is ready. */
    public void start() {
        services().forEach(Service::launch);
        ManagedProcess.inParallel(servers, ManagedProcess::start);
        services().forEach(Service::awaitReady);
        services().forEach(ClassArchive::keepClassList);
    }

    /** The API of the first create service, with the administrator's key. */
    public Http api() {
        return new Http(firstCreate.url()).key(adminKey());
    }

    /** The API with the key of a new user, who has an empty workspace. */
    public Http newWorkspace() {
        return api().key(TestUser.create(this, adminPassword()).key());
    }

    /** A visitor of the first redirect node. */
    public Http visitor() {
        return visitor(0);
    }

    public Http visitor(int node) {
        return new Http(redirect(node).url()).header("User-Agent", "curl/8.5.0");
    }

    public String adminKey() {
        return secrets.adminApiKey();
    }

    public String adminPassword() {
        return secrets.adminPassword();
    }

    /** What short links begin with. */
    public String baseUrl() {
        return plan.settings.getOrDefault("LINK_BASE_URL", "http://localhost:" + firstRedirect.port());
    }

    public ConnectionSettings wiring() {
        return wiring;
    }

    /** The database on the main MySQL server. */
    public TestSql sql() {
        return new TestSql(wiring.mysql());
    }

    public TestSql sql(int server) {
        return new TestSql(mysqlServer(server).address());
    }

    /** Commands on the stack's Redis. Others use it too unless the plan said {@code ownRedis()}: never flush it. */
    public synchronized RedisCommands<String, String> redis() {
        if (redisConnection != null && !redisConnection.isOpen()) {
            redisConnection.close();
            redisConnection = null;
        }
        if (redisConnection == null) {
            redisConnection = connect(wiring.redis());
        }
        return redisConnection.sync();
    }

    public static synchronized StatefulRedisConnection<String, String> connect(RedisAddress address) {
        if (redisClient == null) {
            redisClient = RedisClient.create();
        }
        RedisURI.Builder uri = RedisURI.Builder.redis(address.host(), address.port());
        if (!address.password().isEmpty()) {
            uri.withPassword(address.password().toCharArray());
        }
        return redisClient.connect(uri.withTimeout(Duration.ofSeconds(20)).build());
    }

    public String keyPrefix() {
        return namespace.keyPrefix();
    }

    public KafkaClients kafka() {
        return new KafkaClients(wiring.kafka());
    }

    public String topic() {
        return namespace.topic();
    }

    public Service create() {
        return create(0);
    }

    public Service create(int instance) {
        return creates.get(instance);
    }

    public Service redirect() {
        return redirect(0);
    }

    public Service redirect(int node) {
        return redirects.get(node);
    }

    public List<Service> services() {
        return Stream.concat(creates.stream(), redirects.stream()).toList();
    }

    public MySqlServer mysqlServer() {
        return mysqlServer(0);
    }

    public MySqlServer mysqlServer(int server) {
        return own(server < mysqlServers.size() ? mysqlServers.get(server) : null, "ownMySql");
    }

    public RedisServer redisServer() {
        return own(redisServer, "ownRedis");
    }

    public KafkaServer kafkaServer() {
        return own(kafkaServer, "ownKafka");
    }

    public StackDirectory directory() {
        return directory;
    }

    /** Takes on a further server made in {@link #directory()}, to start and close with the stack. */
    public <P extends ManagedProcess> P add(P server) {
        servers.add(server);
        plan.adjustment.accept(server);
        return server;
    }

    /** One more create service, wired like the others and not yet started. */
    public Service addCreate() {
        Map<String, String> settings = new HashMap<>(wiring.forCreate());
        settings.put("LINK_ADMIN_API_KEY", adminKey());
        settings.put("LINK_ADMIN_PASSWORD", adminPassword());
        settings.put("LINK_WEBHOOKS_ALLOWED_NETWORKS", "127.0.0.1/32");
        settings.put("LINK_ACCOUNTS_KEY_RATE_LIMIT", "100000");
        for (int i = 1; i < mysqlServers.size(); i++) {
            MySqlAddress server = mysqlServer(i).address();
            String prefix = "LINK_MYSQL_SERVERS_" + (i - 1);
            int count = mysqlServers.size();
            settings.put(prefix + "_URL", server.url());
            settings.put(prefix + "_SHARDS", (SHARDS * i / count) + "-" + (SHARDS * (i + 1) / count - 1));
            settings.put(prefix + "_USERNAME", server.username());
            settings.put(prefix + "_PASSWORD", server.password());
        }
        return addService(Service.Kind.CREATE, "create", creates, firstCreate, settings);
    }

    /** One more redirect node, which asks the first create service and is not yet started. */
    public Service addRedirect() {
        return addService(Service.Kind.REDIRECT, "redirect", redirects, firstRedirect, wiring.forRedirect());
    }

    /** Kills the processes and deletes their data. The logs stay. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        discard(services());
        discard(servers);
        boolean sharesServers = mysqlServers.isEmpty() || !plan.ownRedis || !plan.ownKafka;
        if (sharesServers && SharedServers.get().borrowed()) {
            namespace.dropDatabase();
            if (!plan.ownRedis) {
                namespace.deleteKeys(redis());
            }
            if (!plan.ownKafka) {
                namespace.deleteTopics(kafka());
            }
        }
        if (redisConnection != null) {
            redisConnection.close();
        }
    }

    /** An emptied folder under {@code link-local/target/stacks}. */
    public static StackDirectory emptyDirectory(String name) {
        var directory = new StackDirectory(InstalledFiles.home().resolve("link-local/target/stacks/" + name));
        StackDirectory.delete(directory.root());
        return directory;
    }

    static void discard(List<? extends ManagedProcess> processes) {
        processes.forEach(ManagedProcess::kill);
        processes.forEach(process -> StackDirectory.delete(process.directory()));
    }

    private Service addService(
            Service.Kind kind, String name, List<Service> peers, Listener first, Map<String, String> settings) {
        Listener listener = peers.isEmpty() ? first : Listener.onFreePorts();
        Service service = new Service(kind, name(name, peers.size()), directory, listener, plan.tuning)
                .set(settings)
                .set("LINK_BASE_URL", baseUrl())
                .set("LINK_TRUSTED_PROXIES", "127.0.0.1/32")
                .set("LINK_REDIS_KEY_PREFIX", keyPrefix())
                .set("LINK_KAFKA_TOPIC", topic())
                .set(plan.settings);
        if (plan.tuning == Tuning.QUICK) {
            ClassArchive.use(service);
        }
        peers.add(service);
        plan.adjustment.accept(service);
        return service;
    }

    private static String name(String kind, int index) {
        return index == 0 ? kind : kind + "-" + index;
    }

    private static <P> P own(P server, String method) {
        if (server == null) {
            throw new IllegalStateException("This stack shares that server. Plan one with " + method + ".");
        }
        return server;
    }
}
