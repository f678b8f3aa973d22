# The API and the console, and the look-ups of redirect nodes. pods.yaml adds what all four have in common.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
spec:
  selector:
    matchLabels:
      app.kubernetes.io/component: api
  template:
    metadata:
      labels:
        app.kubernetes.io/component: api
    spec:
      containers:
        - name: service
          image: linkshard-create
          ports:
            - {name: http, containerPort: 8081}
            - {name: management, containerPort: 9081}
          envFrom:
            - configMapRef: {name: settings}
            - secretRef: {name: linkshard}
          env:
            - {name: LINK_ROLES, value: api}
          resources:
            requests: {cpu: 500m, memory: 1536Mi}
            limits: {memory: 1536Mi}
