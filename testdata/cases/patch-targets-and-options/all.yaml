{apiVersion: apps/v1, kind: Deployment, metadata: {name: web-a, labels: {tier: front}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: web-b, labels: {tier: front, legacy: "1"}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: db, annotations: {stateful: "yes"}}}
