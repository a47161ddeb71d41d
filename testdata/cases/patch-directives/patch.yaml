apiVersion: v1
kind: Pod
metadata: {name: app}
spec:
  hostname: null
  nodeSelector: {$patch: replace, zone: b}
  securityContext: {$patch: delete}
  containers: [{name: sidecar, $patch: delete}]
  volumes: [{name: new}, {$patch: replace}]
