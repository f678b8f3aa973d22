package io.linkshard.create.console.session;

import io.linkshard.create.account.SignIn;
import io.linkshard.create.console.form.Form;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import org.springframework.core.convert.ConversionService;
import org.springframework.core.convert.support.GenericConversionService;

/**
 * Turns a session's attributes into the bytes that MySQL keeps, and back. Java's serialisation writes class names, and
 * instances of two releases share sessions during an upgrade. So our classes are stored under fixed names, wherever
 * they are moved. Put no other class of ours in a session: an older instance could not read it.
 */
final class SessionCodec {
    private static final Map<String, Class<?>> STORED_NAMES = Map.of(
            "io.linkshard.create.account.SignIn", SignIn.class,
            "io.linkshard.create.console.Form", Form.class);

    private SessionCodec() {}

    static ConversionService conversions() {
        GenericConversionService conversions = new GenericConversionService();
        conversions.addConverter(Object.class, byte[].class, SessionCodec::encode);
        conversions.addConverter(byte[].class, Object.class, SessionCodec::decode);
        return conversions;
    }

    // The object streams pass a class's name through writeUTF and readUTF. Values that are strings go another way.

    static byte[] encode(Object attribute) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes) {
            @Override
            public void writeUTF(String name) throws IOException {
                super.writeUTF(storedName(name));
            }
        }) {
            out.writeObject(attribute);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static Object decode(byte[] bytes) {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes)) {
            @Override
            public String readUTF() throws IOException {
                String name = super.readUTF();
                Class<?> moved = STORED_NAMES.get(name);
                return moved == null ? name : moved.getName();
            }
        }) {
            return in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException("Could not read a stored session", e);
        }
    }

    private static String storedName(String className) {
        return STORED_NAMES.entrySet().stream()
                .filter(entry -> entry.getValue().getName().equals(className))
                .map(Map.Entry::getKey)
                .findAny()
                .orElse(className);
    }
}
