apiVersion: example.com/v1alpha1
kind: Widget
metadata:
  name: my-widget
