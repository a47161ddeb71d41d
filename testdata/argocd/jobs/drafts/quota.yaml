apiVersion: v1
kind: ResourceQuota
metadata:
  name: draft
