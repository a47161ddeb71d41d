{apiVersion: v1, kind: Namespace, metadata: {name: old}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: app, namespace: old}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: readers}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects:
- {kind: ServiceAccount, name: app, namespace: old}
- {kind: ServiceAccount, name: default}
- {kind: ServiceAccount, name: stranger, namespace: elsewhere}
