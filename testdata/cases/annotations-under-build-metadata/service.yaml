{apiVersion: v1, kind: Service, metadata: {name: app, annotations: {ratio: .5, on: False}}}
