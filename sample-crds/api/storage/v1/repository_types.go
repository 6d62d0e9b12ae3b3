// +groupName=storage.example.com
package v1

import (
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/backup-operator/api/common"
)

// +kubebuilder:object:root=true
type Repository struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   RepositorySpec   `json:"spec"`
	Status RepositoryStatus `json:"status,omitempty"`
}

type RepositorySpec struct {
	S3                     *S3Storage            `json:"s3,omitempty"`
	NFS                    *NFSStorage           `json:"nfs,omitempty"`
	EncryptionKeySecretRef *common.SecretKeyRef  `json:"encryptionKeySecretRef,omitempty"`
	NamespaceSelector      *metav1.LabelSelector `json:"namespaceSelector,omitempty"`
	Quota                  *Quota                `json:"quota,omitempty"`
}

type S3Storage struct {
	Endpoint             string               `json:"endpoint"`
	Bucket               string               `json:"bucket"`
	CredentialsSecretRef *common.SecretKeyRef `json:"credentialsSecretRef,omitempty"`
	StorageClass         StorageClass         `json:"storageClass,omitempty"`
	Tags                 map[string]string    `json:"tags,omitempty"`
}

// StorageClass is passed to the service as it is, so any name that the service knows will do.
type StorageClass string

const (
	// For snapshots that may be needed at any moment.
	StorageClassStandard StorageClass = "STANDARD"
	// Cheaper to keep, but a Restore pays for each byte that it reads.
	StorageClassInfrequent StorageClass = "STANDARD_IA"
)

type NFSStorage struct {
	Server string `json:"server"`
	Path   string `json:"path"`
}

type Quota struct {
	Size   resource.Quantity `json:"size"`
	WarnAt *float64          `json:"warnAt,omitempty"`
}

type RepositoryStatus struct {
	Snapshots  int64              `json:"snapshots,omitempty"`
	UsedBytes  int64              `json:"usedBytes,omitempty"`
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// The snapshots have passed the quota's `warnAt`.
const ConditionNearlyFull = "NearlyFull"
