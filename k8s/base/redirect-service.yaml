apiVersion: v1
kind: Service
metadata:
  name: redirect
spec:
  selector:
    app.kubernetes.io/component: redirect
  ports:
    - {name: http, port: 8080, targetPort: http}
