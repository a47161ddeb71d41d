nameReference:
- kind: ConfigMap
  fieldSpecs: [{kind: Widget, path: spec/settings}]
namePrefix: [{kind: Widget, path: spec/alias}]
namespace: [{kind: Widget, path: spec/watch, create: true}]
commonLabels: [{kind: Widget, path: spec/selector, create: true}]
images: [{kind: Widget, path: spec/image}]
replicas: [{kind: Widget, path: spec/size, create: true}]
