# Backs up the orders database every night.
apiVersion: backup.example.com/v1
kind: BackupPlan
metadata:
  name: orders
  labels:
    tier: production # for the RetentionPolicy
spec:
  schedule: "30 2 * * *" # 02:30 UTC
  retries: 2
  repository:
    name: offsite
  target:
    engine: PostgreSQL
    # A replica keeps the load off the primary.
    host: orders-replica.shop.svc
    port: 5432
    schemas: [public, "tenant_*"]
    passwordSecretRef:
      name: orders-backup
      key: password
    tlsConfig:
      ca:
        name: orders-tls
        key: ca.crt
