package io.linkshard.create.transfer.spreadsheet;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A file's text for a parser that has no limit of its own: it refuses to go on once a row is too long. What the parser
 * reads ahead counts too, so the limit holds to within a buffer. A byte order mark at the start is read as a space.
 */
final class RowLimitReader extends Reader {
    private final Reader in;
    private boolean started;
    private int row = 1;
    private int length;

    RowLimitReader(Path file, Charset encoding) throws IOException {
        in = new InputStreamReader(Files.newInputStream(file), encoding);
    }

    void startRow(int number) {
        row = number;
        length = 0;
    }

    @Override
    public int read(char[] into, int offset, int wanted) throws IOException {
        if (length > SheetRow.MAX_CHARACTERS) {
            throw new ApiException(
                    ErrorType.TOO_LARGE, Message.of("spreadsheet.row-too-long", row, SheetRow.MAX_CHARACTERS));
        }
        int count = in.read(into, offset, wanted);
        if (count > 0) {
            if (!started && into[offset] == '\uFEFF') {
                into[offset] = ' ';
            }
            started = true;
            length += count;
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
