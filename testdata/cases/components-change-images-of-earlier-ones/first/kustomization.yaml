kind: Component
apiVersion: kustomize.config.k8s.io/v1alpha1
resources: [pods.yaml]
images: [{name: one, newName: renamed}]
