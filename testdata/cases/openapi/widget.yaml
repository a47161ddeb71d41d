{apiVersion: example.com/v1, kind: Widget, metadata: {name: app}, parts: [{id: a, size: 1}, {id: b, size: 2}]}
