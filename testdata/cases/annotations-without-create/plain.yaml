{apiVersion: v1, kind: Service, metadata: {name: without}}
---
{apiVersion: v1, kind: Service, metadata: {name: with-null, annotations: null}}
