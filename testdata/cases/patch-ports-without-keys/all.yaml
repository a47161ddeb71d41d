{apiVersion: v1, kind: Service, metadata: {name: keyless}, spec: {ports: [{name: http, port: 80}, {port: 443}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: new}}
---
{apiVersion: v1, kind: Service, metadata: {name: mixed}, spec: {ports: [{port: 80, protocol: TCP}, {port: 443, protocol: TCP}]}}
