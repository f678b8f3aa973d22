# Copy this file and traefik-routes.yml to /etc/traefik.
# Start Linkshard with LINK_TRUSTED_PROXIES=127.0.0.1/32. See docs/go-live.md.
global:
  checkNewVersion: false
  sendAnonymousUsage: false

entryPoints:
  web:
    address: ":80"
    http:
      redirections:
        entryPoint: {to: websecure, scheme: https}
  websecure:
    address: ":443"
    transport:
      # The default of a minute covers the whole body, and would cut off a large import.
      respondingTimeouts: {readTimeout: 1h}

providers:
  file:
    filename: /etc/traefik/traefik-routes.yml
