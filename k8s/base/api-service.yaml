apiVersion: v1
kind: Service
metadata:
  name: api
spec:
  selector:
    app.kubernetes.io/component: api
  ports:
    - {name: http, port: 8081, targetPort: http}
