apiVersion: v1
data:
  COLOUR: blue
kind: ConfigMap
metadata:
  name: blue-app-5dhb468ddh
---
apiVersion: v1
data:
  COLOUR: green
kind: ConfigMap
metadata:
  name: green-app-d7hm94g4cm
---
apiVersion: v1
kind: Pod
metadata:
  name: blue-app
spec:
  volumes:
  - configMap:
      name: blue-app-5dhb468ddh
    name: config
---
apiVersion: v1
kind: Pod
metadata:
  name: green-app
spec:
  volumes:
  - configMap:
      name: green-app-d7hm94g4cm
    name: config
