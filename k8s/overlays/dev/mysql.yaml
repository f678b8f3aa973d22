apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: mysql
spec:
  serviceName: mysql
  selector:
    matchLabels:
      app.kubernetes.io/name: mysql
  template:
    metadata:
      labels:
        app.kubernetes.io/name: mysql
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: mysql
          image: mysql:8.4.6
          args: [--skip-log-bin, --local-infile=ON]
          env:
            - {name: MYSQL_DATABASE, value: linkshard}
            - {name: MYSQL_USER, value: linkshard}
            - {name: MYSQL_RANDOM_ROOT_PASSWORD, value: "yes"}
            - name: MYSQL_PASSWORD
              valueFrom:
                secretKeyRef: {name: linkshard, key: LINK_MYSQL_PASSWORD}
          ports:
            - {name: mysql, containerPort: 3306}
          readinessProbe:
            tcpSocket: {port: mysql}
            periodSeconds: 5
          resources:
            requests: {cpu: 100m, memory: 1Gi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /var/lib/mysql, subPath: data}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
