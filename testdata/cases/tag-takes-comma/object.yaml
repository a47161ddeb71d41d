apiVersion: example.com/v1
kind: Thing
metadata:
  name: a
spec:
  joined: [!!int, 1]
  apart: [!!str , a]
