{apiVersion: apps/v1, kind: Deployment, metadata: {name: app}}
---
{apiVersion: v1, kind: Service, metadata: {name: app}}
