apiVersion: v1
kind: Pod
metadata: {name: a, labels: {app: a, tier: web}}
spec: {containers: [{name: main, image: "i"}]}
---
apiVersion: v1
kind: Pod
metadata: {name: b, labels: {app: b}}
spec: {containers: [{name: main, image: "i"}]}
