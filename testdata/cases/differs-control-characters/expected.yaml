apiVersion: v1
data:
  c1.txt: "a\x9Bb"
  delete.txt: "a\x7Fb"
  noncharacter.txt: "a\uFFFFb"
  tab.tsv: "\tprice\napple\t1\n"
kind: ConfigMap
metadata:
  name: app-52ckh8m8cg
