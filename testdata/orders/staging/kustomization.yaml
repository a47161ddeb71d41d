resources: [../base]
configMapGenerator:
- name: orders
  behavior: merge
  mergeValues:
  - {key: application.properties, remove: [orders.demo-data]}
