# Answers visitors. pods.yaml adds what all four have in common.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: redirect
spec:
  selector:
    matchLabels:
      app.kubernetes.io/component: redirect
  template:
    metadata:
      labels:
        app.kubernetes.io/component: redirect
    spec:
      containers:
        - name: service
          image: linkshard-redirect
          ports:
            - {name: http, containerPort: 8080}
            - {name: management, containerPort: 9080}
          envFrom:
            - configMapRef: {name: settings}
          env:
            # With no CPU limit, Java would start a loop for each of the host's cores.
            - {name: LINK_EVENT_LOOPS, value: "2"}
            # Only the secrets it needs: MySQL's and the administrator's stay away from it.
            - name: LINK_INTERNAL_SECRET
              valueFrom:
                secretKeyRef: {name: linkshard, key: LINK_INTERNAL_SECRET}
            - name: LINK_INTERNAL_OTHER_SECRET
              valueFrom:
                secretKeyRef: {name: linkshard, key: LINK_INTERNAL_OTHER_SECRET, optional: true}
            - name: LINK_REDIS_PASSWORD
              valueFrom:
                secretKeyRef: {name: linkshard, key: LINK_REDIS_PASSWORD, optional: true}
            - name: SPRING_KAFKA_PROPERTIES_SASL_JAAS_CONFIG
              valueFrom:
                secretKeyRef: {name: linkshard, key: SPRING_KAFKA_PROPERTIES_SASL_JAAS_CONFIG, optional: true}
          resources:
            requests: {cpu: "1", memory: 768Mi}
            limits: {memory: 768Mi}
          volumeMounts:
            - {name: spool, mountPath: /spool}
      volumes:
        # Outlives the container but not the pod. Above link.spool.max-size, so that a full spool evicts nothing.
        - name: spool
          emptyDir: {sizeLimit: 2Gi}
