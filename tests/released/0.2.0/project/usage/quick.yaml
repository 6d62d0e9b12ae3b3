apiVersion: example.com/v1
kind: Widget
metadata:
  name: quick
spec:
  size: 3
  mode: Fast
