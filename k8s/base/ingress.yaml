# Only these three prefixes reach the create service, which keeps /internal private. No Service has a management port.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: linkshard
spec:
  rules:
    - host: linkshard.localhost
      http:
        paths:
          - path: /api
            pathType: Prefix
            backend:
              service: {name: api, port: {name: http}}
          - path: /create
            pathType: Prefix
            backend:
              service: {name: api, port: {name: http}}
          - path: /console
            pathType: Prefix
            backend:
              service: {name: api, port: {name: http}}
          - path: /
            pathType: Prefix
            backend:
              service: {name: redirect, port: {name: http}}
