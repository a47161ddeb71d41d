kind: Component
apiVersion: kustomize.config.k8s.io/v1alpha1
resources: [pod.yaml]
patches:
- {target: {name: b}, patch: '- {op: add, path: /spec/containers/0/image, value: patched}'}
images: [{name: renamed, newTag: "2"}, {name: pat.*, newTag: "3"}]
