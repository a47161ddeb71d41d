{apiVersion: example.com/v1, kind: Widget, metadata: {name: app}, spec: {settings: settings, alias: w, image: "app:1"}}
