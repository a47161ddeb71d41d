{apiVersion: example.com/v1, kind: Widget, metadata: {name: app}, spec: {image: "app:1", alias: w, path: data/logs}}
