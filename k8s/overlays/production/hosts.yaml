# One of: kubectl get ingressclass
- op: add
  path: /spec/ingressClassName
  value: traefik
- op: replace
  path: /spec/rules/0/host
  value: go.example.com
# A second short domain, with redirects only. Register it too: POST /api/v1/domains.
- op: add
  path: /spec/rules/-
  value:
    host: win.example.org
    http:
      paths:
        - path: /
          pathType: Prefix
          backend:
            service: {name: redirect, port: {name: http}}
- op: add
  path: /spec/tls
  value:
    - {hosts: [go.example.com], secretName: go-example-com-tls}
    - {hosts: [win.example.org], secretName: win-example-org-tls}
