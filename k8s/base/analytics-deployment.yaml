# Counts the clicks in Kafka. pods.yaml adds what all four have in common.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: analytics
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/component: analytics
  template:
    metadata:
      labels:
        app.kubernetes.io/component: analytics
    spec:
      containers:
        - name: service
          image: linkshard-create
          ports:
            - {name: management, containerPort: 9081}
          envFrom:
            - configMapRef: {name: settings}
            - secretRef: {name: linkshard}
          env:
            - {name: LINK_ROLES, value: analytics}
          resources:
            requests: {cpu: 500m, memory: 1Gi}
            limits: {memory: 1Gi}
