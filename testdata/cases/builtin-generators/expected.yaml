apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    iam.gke.io/gcp-service-account: reader@example.iam.gserviceaccount.com
  name: app
  namespace: shop
---
apiVersion: v1
data:
  PORT: "993"
kind: ConfigMap
metadata:
  name: app-4bg66gc65g
  namespace: shop
---
apiVersion: v1
data:
  A: ZmFrZQ==
kind: Secret
metadata:
  name: token-g6879479d2
type: Opaque
