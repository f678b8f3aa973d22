package io.linkshard.create.transfer.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.transfer.spreadsheet.CellValues;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.tomcat.util.http.fileupload.FileItemIterator;
import org.apache.tomcat.util.http.fileupload.FileItemStream;
import org.apache.tomcat.util.http.fileupload.FileUpload;
import org.apache.tomcat.util.http.fileupload.servlet.ServletRequestContext;
import org.jspecify.annotations.Nullable;

/** A file on this instance's disk, for the length of one request, and the options that came with it. */
final class Upload implements AutoCloseable {
    private static final int MAX_FIELDS = 100;
    private static final int MAX_FIELD_BYTES = 16 << 10;

    /** What a multipart body may add to its file. */
    private static final int FORM_BYTES = MAX_FIELDS * 2 * MAX_FIELD_BYTES;

    final Path file;
    final Map<String, String> options = new HashMap<>();

    @Nullable
    String name;

    Upload() throws IOException {
        file = Files.createTempFile("linkshard-import", null);
    }

    /**
     * From the body itself or from a multipart form. The query is decoded here, because curl labels a file as a form
     * and the container would read it as one when asked for a parameter.
     */
    static Upload from(HttpServletRequest request, ImportSettings settings) throws IOException {
        boolean multipart = String.valueOf(request.getContentType())
                .toLowerCase(Locale.ROOT)
                .startsWith("multipart/form-data");
        if (request.getContentLengthLong() > settings.maxSize().toBytes() + (multipart ? FORM_BYTES : 0)) {
            throw tooLarge(settings);
        }
        Upload upload = new Upload();
        try {
            upload.readQuery(requireNonNullElse(request.getQueryString(), ""));
            if (multipart) {
                upload.readForm(request, settings);
            } else {
                upload.save(fromClient(request::getInputStream), settings);
            }
            String given = upload.options.remove("name");
            String name = given != null ? given : upload.name;
            upload.name = name == null || name.isBlank()
                    ? null
                    : Text.abbreviate(name.replaceAll("(?s)^.*[/\\\\]|\\p{Cntrl}", ""), 200);
            return upload;
        } catch (IOException | RuntimeException e) {
            try (upload) {
                throw e;
            }
        }
    }

    static ApiException tooLarge(ImportSettings settings) {
        return new ApiException(
                ErrorType.TOO_LARGE,
                Message.of(
                        "imports.file-too-large",
                        CellValues.size(settings.maxSize().toBytes())));
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(file);
    }

    private void readQuery(String query) {
        for (String pair : query.split("&")) {
            String[] parts = pair.split("=", 2);
            try {
                if (!pair.isEmpty()) {
                    option(
                            URLDecoder.decode(parts[0], UTF_8),
                            parts.length == 1 ? "true" : URLDecoder.decode(parts[1], UTF_8));
                }
            } catch (IllegalArgumentException e) {
                throw ApiException.invalid("query", Message.of("problem.query-encoding"));
            }
        }
    }

    private void readForm(HttpServletRequest request, ImportSettings settings) throws IOException {
        FileUpload form = new FileUpload();
        form.setHeaderEncoding(UTF_8.name());
        FileItemIterator parts = fromClient(() -> form.getItemIterator(new ServletRequestContext(request)));
        boolean saved = false;
        for (int count = 0; fromClient(parts::hasNext); count++) {
            FileItemStream part = fromClient(parts::next);
            InputStream content = fromClient(part::openStream);
            if (!part.isFormField() || part.getFieldName().equals("file")) {
                if (saved) {
                    throw ApiException.invalid("file", Message.of("imports.several-files"));
                }
                name = fromClient(part::getName);
                save(content, settings);
                saved = true;
            } else {
                byte[] value = fromClient(() -> content.readNBytes(MAX_FIELD_BYTES + 1));
                if (value.length > MAX_FIELD_BYTES || count > MAX_FIELDS) {
                    throw new ApiException(ErrorType.TOO_LARGE, Message.of("imports.too-many-fields", MAX_FIELDS));
                }
                option(part.getFieldName(), new String(value, UTF_8));
            }
        }
        if (!saved) {
            throw ApiException.invalid("file", Message.of("input.required"));
        }
    }

    private void option(String option, String value) {
        if (options.put(option, value) != null) {
            throw ApiException.invalid(Text.abbreviate(option, 100), Message.of("imports.given-twice"));
        }
    }

    private void save(InputStream in, ImportSettings settings) throws IOException {
        byte[] block = new byte[1 << 16];
        long size = 0;
        try (OutputStream out = Files.newOutputStream(file)) {
            for (int count = fromClient(() -> in.read(block)); count >= 0; count = fromClient(() -> in.read(block))) {
                size += count;
                if (size > settings.maxSize().toBytes()) {
                    throw tooLarge(settings);
                }
                out.write(block, 0, count);
            }
        }
    }

    private interface Step<T extends @Nullable Object> {
        T take() throws IOException;
    }

    /** An error here is the client's, unlike one in writing to our own disk. */
    private static <T extends @Nullable Object> T fromClient(Step<T> step) {
        try {
            return step.take();
        } catch (IOException | IllegalArgumentException e) {
            throw ApiException.invalid("body", Message.of("imports.broken-upload"));
        }
    }
}
