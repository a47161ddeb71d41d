# nothing here
---
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: listed}}
--- # a comment
apiVersion: example.com/v1
kind: Widget
metadata:
  name: aliased
  labels: &labels {tier: web}
spec:
  selector:
    <<: *labels
    size: small
---
kind: Settings
metadata:
  name: dropped
  annotations: {config.kubernetes.io/local-config: "true"}
