# Naming the key makes it required: a pod without it stays in CreateContainerConfigError, which names the key.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: every
spec:
  template:
    spec:
      containers:
        - name: service
          env:
            - name: LINK_TRUSTED_PROXIES
              valueFrom:
                configMapKeyRef: {name: settings, key: LINK_TRUSTED_PROXIES}
