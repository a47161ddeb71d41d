resources: [../base]
configMapGenerator:
- name: orders
  behavior: merge
  literals: [application.properties=logging.level.root=DEBUG]
  mergeValues: [application.properties]
