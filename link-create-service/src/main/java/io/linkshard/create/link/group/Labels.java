package io.linkshard.create.link.group;

import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import java.text.Normalizer;

/** The names of groups and tags. */
public final class Labels {
    private Labels() {}

    /**
     * The name as it is stored and compared.
     *
     * @throws IllegalArgumentException with a message that goes on from a field's name
     */
    public static String of(String typed, int maxLength) {
        String label = Normalizer.normalize(typed.strip(), Normalizer.Form.NFC);
        if (label.isEmpty() || label.chars().anyMatch(Character::isISOControl)) {
            throw new InvalidValueException(Message.of("group.not-one-line"));
        }
        return Text.withinLength(label, maxLength);
    }
}
