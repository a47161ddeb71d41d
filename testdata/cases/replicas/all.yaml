{apiVersion: apps/v1, kind: Deployment, metadata: {name: app}, spec: {replicas: 2}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: app}}
