bases:
  - ../base
resources:
  - service.yaml
nameprefix: old-
commonLabels:
  team: shop
imageTags:
  - name: web
    newTag: v0
images:
  - name: cache
    newName: web
patchesStrategicMerge:
  - patch.yaml
  - |-
    apiVersion: v1
    kind: Service
    metadata: {name: web, labels: {patched: inline}}
patchesJson6902:
  - target: {version: v1, kind: Service, name: web}
    patch: '[{"op": "add", "path": "/spec", "value": {"type": "NodePort"}}]'
configMapGenerator:
  - name: settings
    env: settings.env
components:
