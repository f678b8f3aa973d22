package io.linkshard.create.transfer.spreadsheet;

import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.csv.FileDownload;
import io.linkshard.create.platform.csv.TableWriter;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.problem.ApiException;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;

/** The kinds of file that results and exports come in. */
public enum TableFormat {
    CSV,
    XLSX;

    public static final String XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

    /** From the parameter {@code format}; CSV if it is absent. */
    public static TableFormat of(@Nullable String parameter) {
        try {
            return parameter == null || parameter.isBlank() ? CSV : Text.parseChoice(parameter, TableFormat.class);
        } catch (InvalidValueException e) {
            throw ApiException.invalid("format", InvalidValueException.reasonOf(e));
        }
    }

    /** @param name the file's, without its extension */
    public TableWriter download(HttpServletResponse response, String name, boolean hasHeader) {
        return this == CSV
                ? CsvWriter.download(response, name + ".csv")
                : new XlsxWriter(
                        new FileDownload(response, name + ".xlsx", XLSX_TYPE), hasHeader, XlsxWriter.EXCEL_ROWS);
    }
}
