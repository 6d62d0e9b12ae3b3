apiVersion: certs.example.com/v1
kind: Certificate
metadata:
  name: shop
spec:
  commonName: shop.example.com
  issuerName: internal
  secretName: shop-tls
---
apiVersion: messaging.example.com/v1
kind: Topic
metadata:
  name: orders
spec:
  partitions: 3
