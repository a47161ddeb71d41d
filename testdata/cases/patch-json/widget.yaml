{apiVersion: example.com/v1, kind: Widget, metadata: {name: app}, spec: {size: 1, items: [a, b]}}
