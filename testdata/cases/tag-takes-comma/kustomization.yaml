resources: [object.yaml]
