package io.linkshard.create.platform.csv;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;

/** A response that is a file to save. Its headers are set with the first bytes, so an earlier error is answered as usual. */
public final class FileDownload extends OutputStream {
    private final HttpServletResponse response;
    private final String fileName;
    private final String mediaType;
    private @Nullable OutputStream body;

    public FileDownload(HttpServletResponse response, String fileName, String mediaType) {
        this.mediaType = mediaType;
        this.response = response;
        this.fileName = fileName;
    }

    @Override
    public void write(int b) throws IOException {
        body().write(b);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        body().write(bytes, offset, length);
    }

    private OutputStream body() throws IOException {
        if (body == null) {
            response.setContentType(mediaType);
            ContentDisposition.Builder file = US_ASCII.newEncoder().canEncode(fileName)
                    ? ContentDisposition.attachment().filename(fileName)
                    : ContentDisposition.attachment().filename(fileName, UTF_8);
            response.setHeader(HttpHeaders.CONTENT_DISPOSITION, file.build().toString());
            body = response.getOutputStream();
        }
        return body;
    }
}
