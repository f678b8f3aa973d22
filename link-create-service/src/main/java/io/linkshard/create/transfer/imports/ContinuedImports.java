package io.linkshard.create.transfer.imports;

import io.linkshard.create.account.Caller;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** The option {@code continues}: an import that mends or finishes an earlier one keeps its options and its campaign. */
@Component
final class ContinuedImports {
    /** How the earlier file was saved, which says nothing about its result file. */
    private static final List<String> FILE_OPTIONS = List.of("encoding", "delimiter", "sheet", "headerRow");

    private final ImportStore store;
    private final ImportSettings settings;

    ContinuedImports(ImportStore store, ImportSettings settings) {
        this.store = store;
        this.settings = settings;
    }

    /** The earlier import's options under the given ones, with {@code continues} naming the campaign's first import. */
    Map<String, String> withEarlierOptions(Caller caller, Upload upload, Map<String, String> given) throws IOException {
        String id = given.getOrDefault("continues", "").strip();
        if (id.isEmpty()) {
            return given;
        }
        Import earlier = Optional.of(id)
                .filter(text -> text.matches("\\d{1,18}"))
                .flatMap(text -> store.find(Long.parseLong(text)))
                .filter(job -> job.workspaceId() == caller.workspaceId()
                        && !job.dryRun()
                        && job.state() != Import.State.RUNNING)
                .orElseThrow(() -> ApiException.invalid("continues", Message.of("imports.cannot-continue")));
        Map<String, String> options = optionsOf(earlier.plan());
        if (FILE_OPTIONS.stream().anyMatch(options::containsKey) && isResult(upload, earlier.plan())) {
            options.keySet().removeAll(FILE_OPTIONS);
        }
        options.putAll(given);
        options.put("continues", Long.toString(earlier.campaign()));
        return options;
    }

    private static Map<String, String> optionsOf(ImportPlan plan) {
        Map<String, String> options = new TreeMap<>();
        if (plan.options() != null) {
            options.putAll(plan.options());
            options.values().removeIf(value -> value.isBlank() && !value.equals("\t"));
        } else {
            plan.columns().forEach((field, column) -> options.put(field.option(), SheetRow.letter(column)));
        }
        // In the spelling that the console's form can show, and that means the same in any time zone of its user.
        options.put("tz", plan.zone().getId());
        options.put("personal", plan.personal() ? "true" : "");
        plan.defaults()
                .forEachEntry((name, value) -> options.put(
                        name,
                        switch (name) {
                            case "tags" ->
                                TagCell.write(value.valueStream()
                                        .map(JsonNode::asString)
                                        .toList());
                            case "expiresAt" ->
                                LocalDateTime.ofInstant(Instant.parse(value.asString()), plan.zone())
                                        .toString();
                            default -> value.asString();
                        }));
        if (plan.personal() && (plan.options() == null || !plan.options().containsKey("strategy"))) {
            options.remove("strategy");
        }
        options.remove("dryRun");
        return options;
    }

    private boolean isResult(Upload upload, ImportPlan earlier) throws IOException {
        if (earlier.header().isEmpty()) {
            return false;
        }
        try (FileAnalyzer file = FileAnalyzer.of(upload.file, ImportOptions.of(Map.of()), settings)) {
            return file.isResult();
        } catch (ApiException e) {
            return false; // It cannot be read without those options.
        }
    }
}
