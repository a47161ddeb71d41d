secretGenerator:
- name: database
  literals: [PASSWORD=example]
labels:
- pairs: {tier: blue}
  fields: [{path: spec/values, create: true}]
- pairs: {tier: green}
