apiVersion: builtin
kind: AnnotationsTransformer
metadata: {name: t}
annotations: {note: "1"}
fieldSpecs: [{path: metadata/annotations, create: true}]
---
apiVersion: builtin
kind: LabelTransformer
metadata: {name: t}
labels: {tier: web}
fieldSpecs: [{path: spec/selector, create: true}]
---
apiVersion: builtin
kind: ImageTagTransformer
metadata: {name: t}
imageTag: {name: app, newTag: "2"}
fieldSpecs: [{path: spec/image}]
---
apiVersion: builtin
kind: NamespaceTransformer
metadata: {name: t, namespace: shop}
unsetOnly: true
setRoleBindingSubjects: allServiceAccounts
---
apiVersion: builtin
kind: ReplicaCountTransformer
metadata: {name: t}
replica: {name: app, count: 2}
fieldSpecs: [{path: spec/size, create: true}]
---
apiVersion: builtin
kind: PrefixTransformer
metadata: {name: t}
prefix: a-
fieldSpecs: [{path: spec/alias}]
---
apiVersion: builtin
kind: SuffixTransformer
metadata: {name: t}
suffix: -z
fieldSpecs: [{path: spec/alias}]
---
apiVersion: builtin
kind: PrefixSuffixTransformer
metadata: {name: t}
prefix: p-
suffix: -s
fieldSpecs: [{path: metadata/name}]
---
apiVersion: builtin
kind: ValueAddTransformer
metadata: {name: t}
value: site
targets: [{fieldPath: spec/path, filePathPosition: 2}]
