package io.linkshard.create.link.qr;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.web.MemoryBudget;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.springframework.stereotype.Component;

/** Sets and removes a workspace's logo, for the API and the console. It checks the caller's role itself. */
@Component
public final class Logos {

    private static final int MAX_BYTES = 1 << 20;

    /** The most that decoding and scaling one picture takes. */
    private static final int HEAP_BYTES = 16 << 20;

    private final LogoStore store;

    Logos(LogoStore store) {
        this.store = store;
    }

    public boolean exists(Caller caller) {
        return store.find(caller.workspaceId()).isPresent();
    }

    /** The request's body is the file. */
    public void set(Caller caller, HttpServletRequest request) {
        caller.require(Role.OWNER);
        byte[] file;
        try {
            file = request.getInputStream().readNBytes(MAX_BYTES + 1);
        } catch (IOException e) {
            throw ApiException.invalid("body", Message.of("web.body-incomplete"));
        }
        if (file.length > MAX_BYTES) {
            throw new ApiException(ErrorType.TOO_LARGE, Message.of("web.body-too-large", "1 MiB"));
        }
        MemoryBudget.Lease.of(request).reserve(HEAP_BYTES);
        store.put(caller.workspaceId(), Logo.ofUpload(file).png());
    }

    public void remove(Caller caller) {
        store.delete(caller.require(Role.OWNER).workspaceId());
    }
}
