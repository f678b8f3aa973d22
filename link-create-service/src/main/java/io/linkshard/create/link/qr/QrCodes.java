package io.linkshard.create.link.qr;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.account.Caller;
import io.linkshard.create.link.search.LinkFilter;
import io.linkshard.create.link.search.LinkSearch;
import io.linkshard.create.platform.csv.FileDownload;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.web.MemoryBudget;
import io.linkshard.create.shortdomain.Domains;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;

/** Links' QR codes as files, for the API and the console. */
@Component
public final class QrCodes {

    private static final int MAX_IN_ZIP = 10_000;

    /** File systems take 255 bytes. */
    private static final int MAX_NAME = 60;

    private final LogoStore logos;
    private final Domains domains;
    private final LinkSearch search;

    QrCodes(LogoStore logos, Domains domains, LinkSearch search) {
        this.logos = logos;
        this.domains = domains;
        this.search = search;
    }

    /** @param key of a link that the caller may see */
    public ResponseEntity<byte[]> picture(
            Caller caller, LinkKey key, Input<QrParameters> parameters, HttpServletRequest request) {
        QrStyle style = style(caller, parameters, request);
        return ResponseEntity.ok()
                .contentType(style.svg() ? MediaType.valueOf("image/svg+xml") : MediaType.IMAGE_PNG)
                .header(
                        HttpHeaders.CONTENT_DISPOSITION,
                        ContentDisposition.inline()
                                .filename(fileName(key) + style.extension(), UTF_8)
                                .build()
                                .toString())
                .body(new QrCode(domains.shortUrl(key), style).file());
    }

    /** The links that match, for {@link #sendZip}. */
    public List<LinkKey> matching(LinkFilter filter) {
        List<LinkKey> keys = new ArrayList<>();
        search.walk(filter, links -> {
            links.forEach(link -> keys.add(link.key()));
            if (keys.size() > MAX_IN_ZIP) {
                throw new ApiException(ErrorType.TOO_LARGE, Message.of("link.qr-too-many", MAX_IN_ZIP));
            }
        });
        return keys;
    }

    /** A file for each link. Whatever is refused is refused before the first byte. */
    public void sendZip(
            Caller caller,
            List<LinkKey> links,
            Input<QrParameters> parameters,
            HttpServletRequest request,
            HttpServletResponse response) {
        QrStyle style = style(caller, parameters, request);
        List<LinkKey> keys = new ArrayList<>(links);
        // The longest URL goes first: if any does not fit the size or the symbol, that one does not.
        keys.sort(Comparator.comparingInt(key -> -domains.shortUrl(key).length()));
        Set<String> names = new HashSet<>();
        ZipOutputStream zip = new ZipOutputStream(new FileDownload(response, "qr-codes.zip", "application/zip"));
        try {
            for (LinkKey key : keys) {
                byte[] file = new QrCode(domains.shortUrl(key), style).file();
                zip.putNextEntry(new ZipEntry(unusedName(key, names) + style.extension()));
                zip.write(file);
            }
            // Not after a failure, which would pass a part off as the whole.
            zip.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private QrStyle style(Caller caller, Input<QrParameters> parameters, HttpServletRequest request) {
        QrStyle style =
                QrStyle.of(parameters, () -> logos.find(caller.workspaceId()).map(Logo::ofStored));
        MemoryBudget.Lease.of(request).reserve(style.heapBytes());
        return style;
    }

    /** Codes that differ only in case, or in their domain, must not overwrite each other on a disk. */
    private static String unusedName(LinkKey key, Set<String> used) {
        String wanted = fileName(key);
        String name = wanted;
        for (int n = 2; !used.add(name.toLowerCase(Locale.ROOT)); n++) {
            name = wanted + " (" + n + ")";
        }
        return name;
    }

    private static String fileName(LinkKey key) {
        String name = key.code().value().replace('/', '~');
        return name.substring(0, name.offsetByCodePoints(0, Math.min(MAX_NAME, name.codePointCount(0, name.length()))));
    }
}
