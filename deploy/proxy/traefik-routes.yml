# Put in your host and its certificate.
http:
  routers:
    api:
      # Whole segments only: /apiary and /create1 are short links.
      rule: Host(`go.example.com`) && PathRegexp(`^/(api/|create$|console(/|$))`)
      entryPoints: [websecure]
      service: api
      tls: {}
    redirect:
      rule: PathPrefix(`/`)
      entryPoints: [websecure]
      service: redirect
      tls: {}

  services:
    api:
      loadBalancer:
        servers:
          - url: http://127.0.0.1:8081
        serversTransport: api
    redirect:
      loadBalancer:
        servers:
          - url: http://127.0.0.1:8080

  serversTransports:
    api:
      # Shorter than the service's own minute.
      forwardingTimeouts: {idleConnTimeout: 50s}

tls:
  certificates:
    - certFile: /etc/letsencrypt/live/go.example.com/fullchain.pem
      keyFile: /etc/letsencrypt/live/go.example.com/privkey.pem
