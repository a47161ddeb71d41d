apiVersion: v1
kind: Pod
metadata: {name: app}
spec:
  hostname: app
  subdomain:
  nodeSelector: {disk: ssd, zone: a}
  securityContext: {runAsUser: 1}
  containers: [{name: app}, {name: sidecar}]
  volumes: [{name: old}]
---
{apiVersion: v1, kind: Service, metadata: {name: app}}
