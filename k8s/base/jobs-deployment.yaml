# Background work. pods.yaml adds what all four have in common.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: jobs
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: jobs
  template:
    metadata:
      labels:
        app.kubernetes.io/component: jobs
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
            - {name: LINK_ROLES, value: jobs}
          resources:
            requests: {cpu: 250m, memory: 1536Mi}
            limits: {memory: 1536Mi}
