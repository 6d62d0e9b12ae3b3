# Refreshes staging from a production snapshot.
apiVersion: backup.example.com/v1
kind: Restore
metadata:
  name: orders-to-staging
spec:
  source:
    plan: orders
    pointInTime: "2025-03-14T09:00:00Z"
  destination:
    host: orders.staging.svc
    overwrite: true # staging's own tables are dropped
    passwordSecretRef:
      name: orders-staging
      key: password
  engineOptions:
    noOwner: true
  workers:
    replicas: 4
    resources:
      requests:
        cpu: 1
        memory: 512Mi
      limits:
        memory: 2Gi
    tolerations:
      - key: dedicated
        operator: Equal
        value: databases
        effect: NoSchedule
  # Mask customers' details as soon as the data is loaded.
  afterRestore:
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: mask-customers
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: mask
              image: registry.example.com/shop/mask-customers:1.4.0
