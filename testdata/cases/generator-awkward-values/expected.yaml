apiVersion: v1
data:
  BLOCK: |2+
     indented
    next

  CLOCK: "1:20"
  DATE: "2024-01-31"
  EMOJI: "\U0001F642"
  FLOAT: "1e3"
  LONG: a sentence that is long enough to pass the eightieth column, where the writer
    folds it at a space
  NOTHING: "~"
  OCTAL: "010"
  PAIR: 'a: b'
  PORT: "993"
  STAR: '*.example.com'
  SWITCH: "on"
  TRAILING: "line \nnext"
  k9: order
  k10: natural
  "y": quoted key
kind: ConfigMap
metadata:
  name: values-kf7b9k625b
