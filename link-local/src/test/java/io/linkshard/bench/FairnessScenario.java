package io.linkshard.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.Json;
import io.linkshard.common.click.ClickEvent;
import io.linkshard.common.code.ShortCode;
import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** One workspace makes each kind of costly load, while another creates links and visitors open links that no cache has. */
final class FairnessScenario implements Scenario {
    private static final int AGENTS = 100_000;

    private record Timing(double create, double visit, double password) {}

    private Bench bench;
    private TestStack stack;
    private Http bystander;
    private String guarded;
    private int seconds;
    private Timing quiet;

    @Override
    public void run(Bench given) throws Exception {
        bench = given;
        int links = bench.parameter("links", 50_000);
        int warmUp = bench.parameter("warm-up", 30);
        seconds = bench.parameter("seconds", 10);
        try (TestStack started = bench.plan().start()) {
            stack = started;
            Http busy = stack.api().timeout(Duration.ofMinutes(5));
            BenchLinks.create(busy, links);
            bystander = stack.newWorkspace();
            guarded = bystander.shorten("https://example.com/guarded", "password", "open sesame");
            byte[] workbook = swollenWorkbook();
            measure(warmUp);
            quiet = measure(seconds);

            bench.say("%-24s %18s %18s %18s", "beside", "create", "cold visit", "password visit");
            report("nothing", quiet);
            beside("30 searches a second", 30 * seconds, 33, () -> busy.get("/api/v1/links?q=" + UUID.randomUUID()));
            beside(
                    "4 previews of 900 MB",
                    4,
                    0,
                    () -> busy.header("Content-Type", "application/octet-stream")
                            .post("/api/v1/imports/preview", workbook));
            beside(
                    "16 batches of passwords",
                    16,
                    0,
                    () -> busy.post("/api/v1/batch", Map.of("links", passwordLinks())));
            besideNewAgents();
        }
    }

    /** Sends the requests, a pause apart and without waiting for their answers. */
    private void beside(String load, int requests, int pauseMillis, Supplier<Response> request)
            throws InterruptedException {
        Queue<Integer> statuses = new ConcurrentLinkedQueue<>();
        ExecutorService clients = Executors.newCachedThreadPool();
        clients.execute(() -> {
            for (int i = 0; i < requests; i++) {
                clients.execute(() -> statuses.add(request.get().status()));
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pauseMillis));
            }
            clients.shutdown();
        });
        report(load, measure(seconds));
        assertThat(clients.awaitTermination(6, TimeUnit.MINUTES)).isTrue();
        assertThat(statuses)
                .as("the load's own answers")
                .hasSize(requests)
                .contains(200)
                .isSubsetOf(200, 429);
    }

    private void besideNewAgents() {
        var ids = stack.sql()
                .rows("SELECT id, workspace_id FROM link_group ORDER BY id")
                .get(0);
        var traffic = new AnalyticsTraffic((Long) ids.get("workspace_id"), (Long) ids.get("id"));
        stack.create().pause();
        AnalyticsTraffic.publish(
                stack,
                traffic.clicks(1, AGENTS, Instant.now(), Duration.ofSeconds(1), random -> "c" + random.nextInt(1000))
                        .map(FairnessScenario::withOwnAgent));
        stack.create().resume();
        double before = counted();
        long began = System.nanoTime();
        report("100,000 user agents", measure(seconds));
        bench.say("Meanwhile %,.0f clicks a second were counted", (counted() - before) / Bench.secondsSince(began));
    }

    private double counted() {
        return Metrics.of(stack.create()).value("link_clicks_consumed_total", "outcome", "stored");
    }

    private static ClickEvent withOwnAgent(ClickEvent click) {
        var json = Json.MAPPER.valueToTree(click).asObject();
        return Json.MAPPER.treeToValue(json.put("userAgent", click.userAgent() + " " + click.id()), ClickEvent.class);
    }

    /** Medians in milliseconds. Any answer but success ends the run. */
    private Timing measure(int duration) {
        List<Double> creates = new ArrayList<>();
        List<Double> visits = new ArrayList<>();
        List<Double> passwords = new ArrayList<>();
        for (long start = System.nanoTime(); Bench.secondsSince(start) < duration; ) {
            long began = System.nanoTime();
            String code = bystander.shorten("https://example.com/" + UUID.randomUUID());
            creates.add(1000 * Bench.secondsSince(began));
            // The relay writes the entry once more, a moment after the create.
            LockSupport.parkNanos(
                    Duration.ofMillis(creates.size() % 2 == 0 ? 250 : 0).toNanos());
            if (creates.size() % 2 == 0) {
                stack.redis().del(stack.keyPrefix() + ":{" + new ShortCode(code).shard() + "}:0:" + code);
                began = System.nanoTime();
                stack.visitor().get("/" + code).expect(302);
                visits.add(1000 * Bench.secondsSince(began));
            }
            if (creates.size() % 8 == 1) {
                began = System.nanoTime();
                stack.visitor()
                        .postForm("/" + guarded, Map.of("password", "open sesame"))
                        .expect(303);
                passwords.add(1000 * Bench.secondsSince(began));
            }
        }
        return new Timing(
                Bench.median(creates, millis -> millis),
                Bench.median(visits, millis -> millis),
                Bench.median(passwords, millis -> millis));
    }

    private void report(String load, Timing timing) {
        bench.say(
                "%-24s %8.1f ms %5.2fx %8.1f ms %5.2fx %8.1f ms %5.2fx",
                load,
                timing.create(),
                timing.create() / quiet.create(),
                timing.visit(),
                timing.visit() / quiet.visit(),
                timing.password(),
                timing.password() / quiet.password());
    }

    private List<?> passwordLinks() {
        return IntStream.range(0, seconds)
                .mapToObj(i -> Map.of("url", "https://example.com/locked", "password", "secret " + UUID.randomUUID()))
                .toList();
    }

    private static byte[] relationship(String type, String target) {
        return "<Relationships><Relationship Id='one' Type='relationships/%s' Target='%s'/></Relationships>"
                .formatted(type, target)
                .getBytes(UTF_8);
    }

    /** A sheet of 900 MB of XML, nearly all of it empty cells. */
    private static byte[] swollenWorkbook() {
        var file = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(file)) {
            zip.putNextEntry(new ZipEntry("_rels/.rels"));
            zip.write(relationship("officeDocument", "xl/workbook.xml"));
            zip.putNextEntry(new ZipEntry("xl/workbook.xml"));
            zip.write(("<workbook xmlns:r='http://schemas.openxmlformats.org/officeDocument/2006/relationships'>"
                            + "<sheets><sheet name='Links' r:id='one'/></sheets></workbook>")
                    .getBytes(UTF_8));
            zip.putNextEntry(new ZipEntry("xl/_rels/workbook.xml.rels"));
            zip.write(relationship("worksheet", "sheet.xml"));
            zip.putNextEntry(new ZipEntry("xl/sheet.xml"));
            zip.write("<worksheet><sheetData>".getBytes(UTF_8));
            byte[] row = ("<row><c t='inlineStr'><is><t>https://example.com/</t></is></c>"
                            + "<c s='0' t='n'></c>".repeat(100) + "</row>")
                    .getBytes(UTF_8);
            for (int i = 0; i < 900_000_000 / row.length; i++) {
                zip.write(row);
            }
            zip.write("</sheetData></worksheet>".getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file.toByteArray();
    }
}
