apiVersion: v1
kind: Pod
metadata: {name: app}
spec:
  volumes: [{name: config, configMap: {name: app}}]
