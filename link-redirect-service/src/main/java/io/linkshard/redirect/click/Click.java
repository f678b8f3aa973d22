package io.linkshard.redirect.click;

import io.linkshard.common.click.Utm;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.redirect.lookup.DirectoryIndex;
import io.linkshard.redirect.visitor.Visitor;
import org.jspecify.annotations.Nullable;

/**
 * A visit as the event loop hands it over, before its headers are parsed or anything is encoded.
 *
 * @param late whether the link had ended
 * @param variant the destination of the variant that was served
 * @param utm of the URL that the visitor was sent to
 * @param qr whether the short URL came from a QR code that tracks its scans
 * @param id null unless the destination was given it; the encoder then makes one
 */
public record Click(
        long time,
        DirectoryIndex index,
        LinkKey key,
        LinkEntry entry,
        Visitor visitor,
        boolean late,
        @Nullable String variant,
        @Nullable Utm utm,
        boolean qr,
        @Nullable String id) {}
