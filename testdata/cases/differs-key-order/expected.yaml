apiVersion: v1
data:
  k01: a
  k10: c
  k1a: b
kind: ConfigMap
metadata:
  name: app-b7k7t56mdd
