apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    matched: by-label
  labels:
    tier: front
  name: web-a
---
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    legacy: "1"
    tier: front
  name: web-b
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    stateful: "yes"
  name: store
