apiVersion: v1
data:
  A: "1"
kind: ConfigMap
metadata:
  name: p-app-s-89g4tffbfk
  namespace: shop
---
apiVersion: v1
data:
  B: ZmFrZQ==
kind: Secret
metadata:
  name: p-app-s-t7547gg6h4
  namespace: shop
type: Opaque
---
apiVersion: v1
kind: Service
metadata:
  name: p-app-s
  namespace: shop
---
apiVersion: v1
kind: Pod
metadata:
  name: p-app-s
  namespace: shop
spec:
  imagePullSecrets:
  - name: p-app-s-t7547gg6h4
  - name: external
  volumes:
  - name: all
    projected:
      sources:
      - configMap:
          name: p-app-s-89g4tffbfk
      - secret:
          name: p-app-s-t7547gg6h4
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: p-guard-s
webhooks:
- clientConfig:
    service:
      name: p-app-s
      namespace: shop
  name: guard.example.com
