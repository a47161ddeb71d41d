apiVersion: builtin
kind: ConfigMapGenerator
metadata:
  name: generated
literals:
- G=1
