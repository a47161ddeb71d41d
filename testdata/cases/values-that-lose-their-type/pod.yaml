{apiVersion: v1, kind: Pod, metadata: {name: app, finalizers: [both, own]}, spec: {hostname: null}}
