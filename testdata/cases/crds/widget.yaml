{apiVersion: example.com/v1, kind: Widget, metadata: {name: app}, spec: {secretRef: {name: token}}}
