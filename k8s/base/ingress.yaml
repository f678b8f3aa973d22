# Only these paths reach the create service, which keeps /internal private. No Service has a management port.
# Some controllers match a prefix as a string, so each ends in a slash: /apiary and /create1 are short links.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: linkshard
spec:
  rules:
    - host: linkshard.localhost
      http:
        paths:
          - path: /api/
            pathType: Prefix
            backend:
              service: {name: api, port: {name: http}}
          - path: /create
            pathType: Exact
            backend:
              service: {name: api, port: {name: http}}
          - path: /console
            pathType: Exact
            backend:
              service: {name: api, port: {name: http}}
          - path: /console/
            pathType: Prefix
            backend:
              service: {name: api, port: {name: http}}
          - path: /
            pathType: Prefix
            backend:
              service: {name: redirect, port: {name: http}}
