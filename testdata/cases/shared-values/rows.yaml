namePrefix: [{path: metadata/labels/app}]
