resources: [pods.yaml]
patches:
# After this many selectors, objects are found through an index.
- {target: {labelSelector: app=other0}, patch: '- {op: add, path: /wrong, value: 1}'}
- {target: {labelSelector: app=other1}, patch: '- {op: add, path: /wrong, value: 1}'}
- {target: {labelSelector: app=other2}, patch: '- {op: add, path: /wrong, value: 1}'}
- {target: {labelSelector: app=other3}, patch: '- {op: add, path: /wrong, value: 1}'}
- {target: {labelSelector: app=other4}, patch: '- {op: add, path: /wrong, value: 1}'}
- {target: {labelSelector: app=other5}, patch: '- {op: add, path: /wrong, value: 1}'}
- {target: {labelSelector: app=other6}, patch: '- {op: add, path: /wrong, value: 1}'}
- {target: {labelSelector: app=other7}, patch: '- {op: add, path: /wrong, value: 1}'}
- {target: {labelSelector: app=other8}, patch: '- {op: add, path: /wrong, value: 1}'}
- {target: {labelSelector: app=other9}, patch: '- {op: add, path: /wrong, value: 1}'}
- {target: {labelSelector: app=other10}, patch: '- {op: add, path: /wrong, value: 1}'}
- {target: {labelSelector: app=other11}, patch: '- {op: add, path: /wrong, value: 1}'}
- {target: {labelSelector: app=other12}, patch: '- {op: add, path: /wrong, value: 1}'}
- {target: {labelSelector: app=other13}, patch: '- {op: add, path: /wrong, value: 1}'}
- {target: {labelSelector: app=other14}, patch: '- {op: add, path: /wrong, value: 1}'}
- {target: {labelSelector: app=other15}, patch: '- {op: add, path: /wrong, value: 1}'}
- {target: {labelSelector: app=other16}, patch: '- {op: add, path: /wrong, value: 1}'}
- {target: {labelSelector: app=a}, patch: '- {op: add, path: /metadata/labels/app, value: c}'}
- {target: {labelSelector: app=a}, patch: '- {op: add, path: /wrong, value: 1}'}
- {target: {labelSelector: "app in (b, c)"}, patch: '- {op: add, path: /metadata/annotations, value: {seen: "1"}}'}
- {target: {annotationSelector: seen, labelSelector: "!tier"}, patch: '- {op: add, path: /withoutTier, value: 1}'}
- {target: {kind: Pod, namespace: default}, patch: '- {op: add, path: /all, value: 1}'}
