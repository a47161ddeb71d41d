apiVersion: v1
kind: Service
metadata:
  name: keyless
spec:
  ports:
  - port: 443
  - name: http
    port: 80
---
apiVersion: v1
kind: Service
metadata:
  name: mixed
spec:
  ports:
  - port: 80
    protocol: TCP
  - port: 443
    protocol: TCP
---
apiVersion: v1
kind: Service
metadata:
  name: new
spec:
  ports:
  - port: 80
    protocol: TCP
  - port: 53
