# An encrypted bucket that production namespaces share.
apiVersion: storage.example.com/v1
kind: Repository
metadata:
  name: offsite
spec:
  s3:
    bucket: shop-backups
    endpoint: https://objects.example.com
    # Both Secrets live in the operator's namespace.
    credentialsSecretRef:
      name: offsite
      key: access-key
    tags:
      cost-center: "4100"
  encryptionKeySecretRef:
    name: offsite-encryption
    key: key
  namespaceSelector:
    matchLabels:
      environment: production
  quota:
    size: 500Gi
    warnAt: 0.9 # warn at 450Gi
