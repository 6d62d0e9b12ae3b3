# Keeps recent snapshots in full, and thins out the rest over a year.
apiVersion: storage.example.com/v1alpha1
kind: RetentionPolicy
metadata:
  name: production
spec:
  planSelector:
    matchLabels:
      tier: production
  keepLast: 3 # even if backups have been failing for a long time
  keepWithin: 72h
  tiers:
    - period: Day
      count: 14
    - period: Week
      count: 8
    - period: Month
      count: 12
