apiVersion: example.com/v1
kind: Widget
metadata:
  name: my-widget
spec:
  size: 9
