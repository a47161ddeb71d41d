apiVersion: v1
data:
  A: four
  B: "2"
  C: "2"
  D: four
kind: ConfigMap
metadata:
  name: app-h9cm94c7mf-h9cm94c7mf
