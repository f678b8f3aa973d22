package io.linkshard.create.platform.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.tomcat.util.http.fileupload.FileItemIterator;
import org.apache.tomcat.util.http.fileupload.FileItemStream;
import org.apache.tomcat.util.http.fileupload.FileUpload;
import org.apache.tomcat.util.http.fileupload.servlet.ServletRequestContext;
import org.springframework.http.MediaType;
import org.springframework.util.StringUtils;

/** A request's text fields, whether they come in its query, as a URL-encoded form or as a multipart one. */
public final class FormFields {
    private static final int MAX_PARTS = 50;

    /** As much as a request may hold without asking the {@link MemoryBudget}. */
    private static final int MAX_BYTES = (int) MemoryBudget.SMALL;

    private FormFields() {}

    /** Each name with its values, those of the query first. */
    public static Map<String, List<String>> of(HttpServletRequest request) {
        Map<String, List<String>> fields = new LinkedHashMap<>();
        request.getParameterMap().forEach((name, values) -> fields.put(name, new ArrayList<>(List.of(values))));
        if (StringUtils.startsWithIgnoreCase(request.getContentType(), MediaType.MULTIPART_FORM_DATA_VALUE)) {
            try {
                readParts(request, fields);
            } catch (IOException | IllegalArgumentException e) {
                throw ApiException.invalid("body", Message.of("web.broken-form"));
            }
        }
        return fields;
    }

    private static void readParts(HttpServletRequest request, Map<String, List<String>> fields) throws IOException {
        FileUpload form = new FileUpload();
        form.setHeaderEncoding(UTF_8.name());
        FileItemIterator parts = form.getItemIterator(new ServletRequestContext(request));
        int room = MAX_BYTES;
        for (int count = 1; parts.hasNext(); count++) {
            FileItemStream part = parts.next();
            byte[] value = part.openStream().readNBytes(room + 1);
            room -= value.length;
            if (room < 0 || count > MAX_PARTS) {
                throw new ApiException(
                        ErrorType.TOO_LARGE, Message.of("web.form-too-large", MAX_PARTS, MAX_BYTES >> 10));
            }
            fields.computeIfAbsent(part.getFieldName(), first -> new ArrayList<>())
                    .add(new String(value, UTF_8));
        }
    }
}
