package io.linkshard.create.console.form;

import io.linkshard.common.Json;
import io.linkshard.common.entry.Variant;
import io.linkshard.create.console.i18n.Localizer;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.input.LinkInput;
import io.linkshard.create.link.input.LinkPatch;
import io.linkshard.create.link.view.LinkView;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Between a link's form and the API's requests. Only what {@link FormBinder} cannot tell from a field's type is here. */
public final class LinkForm {
    private static final String NAME = "link";

    /** A field that the form offers under "Advanced", unless its template has given it a place of its own. */
    public record Field(String name, String inputType) {}

    private LinkForm() {}

    /** A link is enabled and disabled by buttons, and the rows of rules and variants have their own templates. */
    public static List<Field> fields() {
        return Stream.of(LinkPatch.class.getRecordComponents())
                .filter(field -> !Set.of("enabled", "rules", "variants").contains(field.getName()))
                .map(field -> new Field(field.getName(), FormBinder.inputType(field)))
                .toList();
    }

    public static Form blank(ZoneId zone) {
        return new Form(NAME).with("zone", zone).with("redirectStatus", LinkOptions.DEFAULT_STATUS);
    }

    public static Form of(LinkView link, ZoneId zone) {
        Form form = new Form(NAME).with("zone", zone).with("version", link.version());
        ObjectNode view = Json.MAPPER.valueToTree(link);
        new FormBinder(form, zone).fill(LinkPatch.class, view.without("enabled"));
        return form;
    }

    public static Input<LinkInput> creation(Form form) {
        ObjectNode body = new FormBinder(form, zone(form)).request(LinkInput.class);
        body.put("code", form.any("code") ? form.value("code").strip() : null).put("password", password(form));
        return Input.ofJson(body, LinkInput.class);
    }

    /**
     * Only what the user changed, so that what a form cannot show, such as the seconds of an expiry or a comma in a tag,
     * survives an edit of something else.
     */
    public static Input<LinkPatch> patch(LinkView link, Form form) {
        ObjectNode patch = new FormBinder(form.orOriginally(of(link, zone(form))), zone(form)).changes(LinkPatch.class);
        if (password(form) != null || form.any("removePassword")) {
            patch.put("password", password(form));
        }
        return Input.ofJson(patch, LinkPatch.class);
    }

    /** Refuses a new destination that no visitor would be sent to, because the link's A/B test takes them all. */
    public static Link requireDestinationInUse(Link before, Link after) {
        List<Variant> variants = after.options().variants();
        if (!after.options().url().equals(before.options().url())
                && !variants.isEmpty()
                && variants.equals(before.options().variants())) {
            throw ApiException.invalid("url", Message.of("console.destination-unused"));
        }
        return after;
    }

    /** The zone in which the form showed its times, which is not always the browser's by now. */
    public static ZoneId zone(Form form) {
        return Localizer.zoneOf(form.value("zone"), ZoneOffset.UTC);
    }

    /** Unlike other inputs, a password may be all spaces. */
    private static @Nullable String password(Form form) {
        return form.value("password").isEmpty() ? null : form.value("password");
    }
}
