configMapGenerator: [{name: yml}]
