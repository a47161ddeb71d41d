resources: [object.yaml]
commonAnnotations:
  team: shop
