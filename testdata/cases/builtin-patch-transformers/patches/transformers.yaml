apiVersion: builtin
kind: PatchTransformer
metadata: {name: t}
target: {kind: ConfigMap}
patch: '[{"op": "add", "path": "/data/B", "value": "2"}]'
---
apiVersion: builtin
kind: PatchJson6902Transformer
metadata: {name: t}
target: {name: app}
jsonOp: '[{"op": "copy", "from": "/data/B", "path": "/data/C"}]'
---
apiVersion: builtin
kind: PatchStrategicMergeTransformer
metadata: {name: t}
patches: |-
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: app}
  data: {D: four}
---
apiVersion: builtin
kind: ReplacementTransformer
metadata: {name: t}
replacements:
- source: {name: app, fieldPath: data.D}
  targets: [{select: {name: app}, fieldPaths: [data.A]}]
---
apiVersion: builtin
kind: HashTransformer
metadata: {name: t}
