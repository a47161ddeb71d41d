apiVersion: v1
kind: Secret
metadata: {name: app}
stringData: {WRITTEN: fake, GENERATED: old}
