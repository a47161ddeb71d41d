{kind: Widget, metadata: {name: patched, annotations: {note: a}}}
---
{kind: Widget, metadata: {name: replaced, annotations: {note: b}}}
