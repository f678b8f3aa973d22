package io.linkshard.create.platform.web;

import io.linkshard.create.platform.web.ClientChannel.Phase;
import java.io.IOException;
import org.apache.coyote.Processor;
import org.apache.coyote.http11.Http11NioProtocol;
import org.apache.coyote.http11.Http11Processor;
import org.apache.tomcat.util.net.AbstractEndpoint.Handler.SocketState;
import org.apache.tomcat.util.net.NioChannel;
import org.apache.tomcat.util.net.NioEndpoint;
import org.apache.tomcat.util.net.SocketBufferHandler;
import org.apache.tomcat.util.net.SocketWrapperBase;
import org.jspecify.annotations.Nullable;

/**
 * Tomcat's HTTP/1.1 on {@link ClientChannel}s. Tomcat's own timeouts are for a single read or write, so a client that
 * sends a byte now and then never meets them. The class is public because Tomcat makes it by name.
 */
public final class TimedHttpProtocol extends Http11NioProtocol {
    public TimedHttpProtocol() {
        super(new Endpoint());
    }

    void reportTo(SlowClients clients) {
        ((Endpoint) getEndpoint()).clients = clients;
    }

    @Override
    protected Processor createProcessor() {
        return new Http11Processor(this, getAdapter()) {
            @Override
            public SocketState service(SocketWrapperBase<?> socket) throws IOException {
                if (!(socket.getSocket() instanceof ClientChannel channel)) {
                    return super.service(socket);
                }
                channel.enter(Phase.REQUEST);
                SocketState state = super.service(socket);
                // No route is asynchronous, so LONG can only mean that the headers are unfinished.
                channel.enter(state == SocketState.LONG ? Phase.HEADERS : Phase.IDLE);
                return state;
            }
        };
    }

    /** Public, because Tomcat sets its properties by reflection. */
    public static final class Endpoint extends NioEndpoint {
        private @Nullable SlowClients clients;

        @Override
        protected NioChannel createChannel(SocketBufferHandler buffers) {
            return clients == null || isSSLEnabled() ? super.createChannel(buffers) : clients.newChannel(buffers);
        }
    }
}
