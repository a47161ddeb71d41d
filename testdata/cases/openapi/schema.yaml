definitions:
  Widget:
    x-kubernetes-group-version-kind: [{group: example.com, version: v1, kind: Widget}]
    properties:
      parts:
        type: array
        items: {type: object}
        x-kubernetes-patch-merge-key: id
        x-kubernetes-patch-strategy: merge
