apiVersion: example.com/v1
kind: Thing
metadata:
  name: a
spec:
  apart:
  - ""
  - a
  joined:
  - "1"
