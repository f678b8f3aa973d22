package io.linkshard.create.transfer.spreadsheet;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.input.BoundedInputStream;

/** The XML parts of a workbook's zip file. */
final class WorkbookParts implements AutoCloseable {
    private static final XMLInputFactory XML = factory();

    /** Bounds what is kept in memory of a part: relationships, styles, names of sheets. */
    private static final long MAX_KEPT_BYTES = 32 << 20;

    private final ZipFile zip;

    record Relation(String type, String target) {}

    interface Visitor {
        /** Called at the start of each element; false stops the reading. */
        boolean element(String name, XMLStreamReader xml) throws XMLStreamException, IOException;
    }

    WorkbookParts(Path file) throws IOException {
        try {
            zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
        } catch (ZipException | EOFException e) {
            throw damaged();
        }
    }

    /** As the zip's directory has it; {@link #read} holds each part to its entry. */
    long unpackedBytes() {
        return (long) zip.stream()
                .mapToDouble(entry -> Math.abs((double) entry.getSize()))
                .sum();
    }

    /** A part that is missing is empty. */
    void read(String name, Visitor visitor) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            return;
        }
        try (InputStream in = BoundedInputStream.builder()
                .setInputStream(zip.getInputStream(entry))
                .setMaxCount(entry.getSize())
                .get()) {
            XMLStreamReader xml = XML.createXMLStreamReader(in);
            boolean more = true;
            while (more && xml.hasNext()) {
                more = xml.next() != XMLStreamReader.START_ELEMENT || visitor.element(xml.getLocalName(), xml);
            }
        } catch (XMLStreamException
                | ZipException
                | EOFException
                | NumberFormatException
                | IndexOutOfBoundsException e) {
            throw damaged();
        }
    }

    /** As {@link #read}, for a part whose content the caller keeps. */
    void readSmall(String name, Visitor visitor) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        if (entry != null && entry.getSize() > MAX_KEPT_BYTES) {
            throw tooManyExtras();
        }
        read(name, visitor);
    }

    /** What a part refers to, by id. Targets inside the workbook are made into names of parts. */
    Map<String, Relation> relationsOf(String part) throws IOException {
        String folder = part.substring(0, part.lastIndexOf('/') + 1);
        Map<String, Relation> relations = new HashMap<>();
        readSmall(folder + "_rels/" + part.substring(folder.length()) + ".rels", (name, xml) -> {
            if (name.equals("Relationship")) {
                String type = attribute(xml, "Type");
                String target = attribute(xml, "Target");
                if (!type.endsWith("/hyperlink")) {
                    target = target.startsWith("/") ? target.substring(1) : folder + target;
                }
                relations.put(attribute(xml, "Id"), new Relation(type.substring(type.lastIndexOf('/') + 1), target));
            }
            return true;
        });
        return relations;
    }

    /** In any namespace; empty if the element has none of this name. */
    static String attribute(XMLStreamReader xml, String name) {
        return requireNonNullElse(xml.getAttributeValue(null, name), "");
    }

    /** The text of the element that has just started, from its {@code t} runs and without phonetic guides. */
    static String richText(XMLStreamReader xml) throws XMLStreamException {
        StringBuilder text = new StringBuilder();
        boolean guide = false;
        for (int depth = 1; depth > 0; ) {
            int event = xml.next();
            if (event == XMLStreamReader.START_ELEMENT && xml.getLocalName().equals("t")) {
                String run = text(xml);
                text.append(guide ? "" : run);
                requireShort(text);
            } else if (event == XMLStreamReader.START_ELEMENT || event == XMLStreamReader.END_ELEMENT) {
                depth += event == XMLStreamReader.START_ELEMENT ? 1 : -1;
                guide ^= xml.getLocalName().equals("rPh");
            }
        }
        return text.indexOf("_x") < 0
                ? text.toString()
                : Pattern.compile("_x(\\p{XDigit}{4})_")
                        .matcher(text)
                        .replaceAll(escape ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
    }

    /** The text of the element that has just started, which has no children. */
    static String text(XMLStreamReader xml) throws XMLStreamException {
        StringBuilder text = new StringBuilder();
        while (xml.next() != XMLStreamReader.END_ELEMENT) {
            if (xml.isCharacters() || xml.getEventType() == XMLStreamReader.CDATA) {
                requireShort(text.append(xml.getText()));
            }
        }
        return text.toString();
    }

    static ApiException damaged() {
        return Sheet.unreadable(Message.of("spreadsheet.damaged-workbook"));
    }

    static ApiException tooManyExtras() {
        return new ApiException(ErrorType.TOO_LARGE, Message.of("spreadsheet.workbook-too-complex"));
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    private static void requireShort(StringBuilder text) {
        if (text.length() > SheetRow.MAX_CHARACTERS) {
            throw new ApiException(
                    ErrorType.TOO_LARGE, Message.of("spreadsheet.cell-too-long", SheetRow.MAX_CHARACTERS));
        }
    }

    /** The parser is Woodstox, which unlike the JDK's can limit every token. */
    private static XMLInputFactory factory() {
        XMLInputFactory factory = XMLInputFactory.newFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty("com.ctc.wstx.lazyParsing", false);
        factory.setProperty("com.ctc.wstx.maxTextLength", SheetRow.MAX_CHARACTERS);
        factory.setProperty("com.ctc.wstx.maxAttributeSize", 1 << 16);
        factory.setProperty("com.ctc.wstx.maxAttributesPerElement", 100);
        return factory;
    }
}
