apiVersion: v1
kind: Service
metadata:
  annotations:
    note: reached
  name: p-app
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    note: reached
  name: with-null
---
apiVersion: v1
kind: Service
metadata:
  name: without
