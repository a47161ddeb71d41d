apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    owner: p-app
  labels:
    app: p-shop
    cache: disk
  name: p-app
spec:
  selector:
    matchLabels:
      app: p-shop
      cache: disk
  template:
    metadata:
      annotations:
        owner: p-app
      labels:
        app: p-shop
        cache: disk
