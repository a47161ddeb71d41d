apiVersion: v1
kind: ConfigMap
metadata:
  name: queue-dashboard
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
data:
  queue.json: '{"datasource": "${metrics}"}'
