module example.com/backup-operator

go 1.25
