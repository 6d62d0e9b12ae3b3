// Package common holds the types that both API groups use.
package common

// SecretKeyRef names one entry of a Secret. The operator reads it again for each run, so a new
// value needs no restart.
type SecretKeyRef struct {
	Name string `json:"name"`
	Key  string `json:"key"`
}
