package io.linkshard.create.yourls;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.Json;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Problem;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.springframework.http.MediaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * An answer in the three forms that YOURLS has.
 *
 * @param simple all that {@code format=simple} gives
 */
record YourlsAnswer(int status, ObjectNode fields, String simple) {
    private static final Pattern NOT_XML = Pattern.compile("[\\p{Cntrl}\\uFFFE\\uFFFF&&[^\\t\\n\\r]]");

    enum Format {
        XML,
        JSON,
        SIMPLE
    }

    static YourlsAnswer success(ObjectNode fields, String simple) {
        if (!fields.has("message")) {
            fields.put("message", "success");
        }
        return new YourlsAnswer(HttpServletResponse.SC_OK, fields.put("statusCode", "200"), simple);
    }

    /** YOURLS has 403 for a wrong key, and 400 for a keyword that is taken. */
    static YourlsAnswer failure(ApiException error) {
        int status = switch (error.type()) {
            case UNAUTHENTICATED -> HttpServletResponse.SC_FORBIDDEN;
            case CODE_TAKEN -> HttpServletResponse.SC_BAD_REQUEST;
            default -> error.type().status();
        };
        String message = error.detail().english();
        ObjectNode fields = Json.MAPPER
                .createObjectNode()
                .put("status", "fail")
                .put("code", code(error))
                .put("message", message)
                .put("errorCode", Integer.toString(status))
                .put("statusCode", Integer.toString(status));
        return new YourlsAnswer(status, fields, message);
    }

    void send(Format format, HttpServletResponse response) throws IOException {
        response.setStatus(status);
        response.setCharacterEncoding(UTF_8.name());
        response.setContentType(
                switch (format) {
                    case XML -> MediaType.APPLICATION_XML_VALUE;
                    case JSON -> MediaType.APPLICATION_JSON_VALUE;
                    case SIMPLE -> MediaType.TEXT_PLAIN_VALUE;
                });
        response.getOutputStream()
                .write(
                        switch (format) {
                            case XML -> xml();
                            case JSON -> Json.write(fields);
                            case SIMPLE -> simple.getBytes(UTF_8);
                        });
    }

    private static String code(ApiException error) {
        for (Problem.FieldError wrong : error.errors()) {
            if (wrong.field().equals("url")) {
                return wrong.message().code().equals("domain.leads-to-short-domain") ? "error:noloop" : "error:nourl";
            } else if (wrong.field().equals("code")) {
                return "error:keyword";
            }
        }
        return "error:" + error.type().name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private byte[] xml() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(bytes, UTF_8.name());
            xml.writeStartDocument(UTF_8.name(), "1.0");
            write("root", fields, xml);
            xml.close();
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
        return bytes.toByteArray();
    }

    private static void write(String name, JsonNode value, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeStartElement(name);
        if (value.isValueNode()) {
            xml.writeCharacters(NOT_XML.matcher(value.asString()).replaceAll(""));
        }
        for (Map.Entry<String, JsonNode> child : value.properties()) {
            write(child.getKey(), child.getValue(), xml);
        }
        xml.writeEndElement();
    }
}
