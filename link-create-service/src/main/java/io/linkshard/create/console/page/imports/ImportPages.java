package io.linkshard.create.console.page.imports;

import io.linkshard.create.account.Caller;
import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.form.Form;
import io.linkshard.create.console.form.FormChoices;
import io.linkshard.create.console.form.ImportForm;
import io.linkshard.create.console.i18n.SelectOption;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.transfer.imports.ImportField;
import io.linkshard.create.transfer.imports.ImportPreview;
import io.linkshard.create.transfer.imports.ImportView;
import io.linkshard.create.transfer.imports.Imports;
import io.linkshard.create.transfer.spreadsheet.TableFormat;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseBody;

/** An import's three steps: the file, how it is to be read, and the run with its result. */
@Controller
@InRole(ServiceRole.API)
@RequestMapping(ImportPages.IMPORTS)
class ImportPages {
    static final String IMPORTS = "/console/imports";

    private static final int PAGE = 20;

    private final Imports imports;
    private final FormChoices choices;

    ImportPages(Imports imports, FormChoices choices) {
        this.imports = imports;
        this.choices = choices;
    }

    @GetMapping
    String list(Caller caller, Ui ui, Model model) {
        model.addAttribute("page", imports.list(caller, ui.parameterOrNull("cursor"), PAGE));
        model.addAttribute("continues", ui.parameterOrNull("continues"));
        return "import/list";
    }

    /** The page's script sends the file as the body, to show its progress, and goes on to the address returned. */
    @PostMapping(path = "/uploads", produces = MediaType.TEXT_PLAIN_VALUE)
    @ResponseBody
    String upload(Caller caller, HttpServletRequest request, @RequestParam @Nullable String continues) {
        long upload = imports.upload(caller, request);
        return reviewPage(upload)
                + (continues == null
                        ? ""
                        : "?" + ConsolePaths.query(imports.optionsToContinue(caller, upload, continues)));
    }

    @GetMapping("/uploads/{upload}")
    String review(Caller caller, @PathVariable long upload, Ui ui, Model model) {
        return review(caller, upload, ImportForm.of(Form.of(ui.request().getParameterMap()), ui), ui, model);
    }

    /** Without an {@code action} an option has changed, and the file is only looked at again. */
    @PostMapping("/uploads/{upload}")
    String start(
            Caller caller,
            @PathVariable long upload,
            Submission submission,
            Model model,
            HttpServletResponse response) {
        ImportForm options = ImportForm.of(submission.form(), submission.ui());
        if (submission.form().any("action")) {
            boolean trial = submission.form().has("action", "trial");
            try {
                ImportView started = imports.start(caller, upload, options.forRun(trial));
                String back = trial ? "?back=" + ConsolePaths.encode(reviewPage(upload) + "?" + options.query()) : "";
                return "redirect:" + IMPORTS + "/" + started.id() + back;
            } catch (ApiException e) {
                response.setStatus(e.type().status());
                options.form().refuse(e, submission.ui());
            }
        }
        return review(caller, upload, options, submission.ui(), model);
    }

    @GetMapping("/{id}")
    String show(Caller caller, @PathVariable long id, Ui ui, Model model) {
        model.addAttribute("job", imports.get(caller, id))
                .addAttribute("back", ConsolePaths.own(ui.parameter("back"), IMPORTS));
        return "import/run";
    }

    @PostMapping("/{id}/cancel")
    String cancel(Caller caller, @PathVariable long id, Submission submission) {
        return submission.attempt(IMPORTS + "/" + id, "notice.stopped", () -> imports.cancel(caller, id));
    }

    @PostMapping("/{id}/delete")
    String delete(Caller caller, @PathVariable long id, Submission submission) {
        return submission.attempt(IMPORTS + "/" + id, "import.deleted", () -> imports.delete(caller, id));
    }

    @GetMapping("/{id}/result")
    void result(Caller caller, @PathVariable long id, Ui ui, HttpServletResponse response) {
        imports.sendResult(caller, id, TableFormat.of(ui.parameter("format")), response);
    }

    private String review(Caller caller, long upload, ImportForm options, Ui ui, Model model) {
        try {
            ImportPreview found = imports.preview(caller, upload, options.values());
            model.addAttribute("found", found);
            // An open question is shown as one, and need not be an error as well.
            found.questions().forEach(question -> options.form().error(question.option()));
        } catch (ApiException e) {
            if (e.type() == ErrorType.NOT_FOUND || e.type() == ErrorType.FORBIDDEN) {
                throw e;
            }
            options.form().refuse(e, ui);
        }
        model.addAttribute("f", options.form())
                .addAttribute("address", reviewPage(upload))
                .addAttribute("mapped", options.mapped())
                .addAttribute(
                        "fields",
                        ImportField.all().stream()
                                .map(field ->
                                        new SelectOption(field.key(), ui.textOr("field." + field.key(), field.key())))
                                .toList())
                .addAttribute("groups", choices.groups(caller))
                .addAttribute("domains", choices.domains(caller, ui));
        return "import/review";
    }

    private static String reviewPage(long upload) {
        return IMPORTS + "/uploads/" + upload;
    }
}
