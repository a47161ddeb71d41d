resources: [../base, service.yaml]
namespace: &name shop
commonLabels: &pairs
  team: *name
commonAnnotations: *pairs
images:
- &image {name: cache, newTag: &tag v0}
- <<: *image
  name: web
configMapGenerator:
- name: settings
  literals: &literals [A=1, T=1]
secretGenerator:
- name: token
  literals: *literals
