source: {kind: ConfigMap, name: site, fieldPath: data.PORT}
targets:
- select: {name: app}
  fieldPaths: [spec.port, spec.text, spec.created, "metadata.annotations.[example.com/port]"]
  options: {create: true}
