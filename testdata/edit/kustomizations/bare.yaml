resources:
- ../base