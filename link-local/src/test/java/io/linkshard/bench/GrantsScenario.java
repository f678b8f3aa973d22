package io.linkshard.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.Http;
import io.linkshard.system.TestSql;
import io.linkshard.system.TestStack;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One visit to each of many one-time links, against plain JDBC committing one conditional update a link. */
final class GrantsScenario implements Scenario {
    private static final int ROUNDS = 3;
    private static final int CLIENTS = 16;

    @Override
    public void run(Bench bench) throws Exception {
        int count = bench.parameter("links", 5_000);
        int warmUp = bench.parameter("warm-up", 120);
        try (TestStack stack = bench.plan().start()) {
            TestSql sql = stack.sql();
            sql.update("CREATE TABLE baseline (id INT PRIMARY KEY, granted BIGINT NOT NULL)");
            sql.update("INSERT INTO baseline VALUES "
                    + IntStream.range(0, count).mapToObj(id -> "(" + id + ",0)").collect(Collectors.joining(",")));
            bench.say("Warming up");
            ScriptedLoad.warmUp(stack.create(), warmUp, () -> {
                try {
                    grants(stack, count / 2);
                } catch (InterruptedException | ExecutionException e) {
                    throw new IllegalStateException(e);
                }
            });
            List<Double> baseline = new ArrayList<>();
            List<Double> measured = new ArrayList<>();
            for (int round = 0; round < ROUNDS; round++) {
                baseline.add(updates(sql, count, round + 1));
                measured.add(grants(stack, count));
            }
            double updates = Bench.median(baseline, Double::doubleValue);
            double grants = Bench.median(measured, Double::doubleValue);
            bench.say(
                    "JDBC updates %,8.0f/s%nGrants       %,8.0f/s%nratio        %8.2f",
                    updates, grants, grants / updates);
        }
    }

    private static double grants(TestStack stack, int count) throws InterruptedException, ExecutionException {
        Map<String, String> links = BenchLinks.create(stack.api(), count, "maxClicks", 1);
        Http visitor = stack.visitor();
        long began = System.nanoTime();
        List<String> locations = BenchLinks.inParallel(
                links.keySet(), code -> visitor.get("/" + code).expect(302).location());
        double rate = count / Bench.secondsSince(began);
        assertThat(locations.equals(List.copyOf(links.values())))
                .as("each visit got its link's destination")
                .isTrue();
        links.keySet().stream()
                .limit(100)
                .forEach(code -> visitor.get("/" + code).expect(410));
        return rate;
    }

    private static double updates(TestSql sql, int count, int limit) throws InterruptedException, ExecutionException {
        long began = System.nanoTime();
        BenchLinks.inParallel(IntStream.range(0, CLIENTS).boxed().toList(), client -> {
            try (Connection connection = sql.connect();
                    PreparedStatement update = connection.prepareStatement(
                            "UPDATE baseline SET granted = granted + 1 WHERE id = ? AND granted < " + limit)) {
                for (int id = client; id < count; id += CLIENTS) {
                    update.setInt(1, id);
                    assertThat(update.executeUpdate()).isEqualTo(1);
                }
                return client;
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        });
        return count / Bench.secondsSince(began);
    }
}
