apiVersion: builtin
kind: ConfigMapGenerator
metadata: {name: app, namespace: shop}
literals: [PORT=993]
---
apiVersion: builtin
kind: IAMPolicyGenerator
metadata: {name: identity}
cloud: gke
kubernetesService: {name: app, namespace: shop}
serviceAccount: {name: reader, projectId: example}
