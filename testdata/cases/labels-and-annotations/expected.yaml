apiVersion: v1
kind: Service
metadata:
  annotations:
    revision: "7"
  labels:
    extra: field
    selector: too
    template: too
    top: only
    winner: common
  name: app
spec:
  extra:
    extra: field
  selector:
    selector: too
    winner: common
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    revision: "7"
  labels:
    extra: field
    selector: too
    template: too
    top: only
    winner: common
  name: app
spec:
  selector:
    matchLabels:
      selector: too
      winner: common
  template:
    metadata:
      annotations:
        revision: "7"
      labels:
        selector: too
        template: too
        winner: common
