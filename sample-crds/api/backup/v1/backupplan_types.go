// +groupName=backup.example.com
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"example.com/backup-operator/api/common"
)

// +kubebuilder:object:root=true
type BackupPlan struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   BackupPlanSpec   `json:"spec"`
	Status BackupPlanStatus `json:"status,omitempty"`
}

type BackupPlanSpec struct {
	Schedule    string        `json:"schedule"`
	Target      Target        `json:"target"`
	Repository  RepositoryRef `json:"repository"`
	Compression Compression   `json:"compression,omitempty"`
	Retries     *int32        `json:"retries,omitempty"`
	Suspend     bool          `json:"suspend,omitempty"`
}

type Target struct {
	Engine  Engine              `json:"engine"`
	Host    string              `json:"host"`
	Port    *intstr.IntOrString `json:"port,omitempty"`
	Schemas []string            `json:"schemas,omitempty"`

	Login `json:",inline"`

	TLSConfig *TLSConfig `json:"tlsConfig,omitempty"`
}

// Login is how the operator signs in to a database.
type Login struct {
	Username          string               `json:"username,omitempty"`
	PasswordSecretRef *common.SecretKeyRef `json:"passwordSecretRef,omitempty"`
}

type TLSConfig struct {
	CA                 *common.SecretKeyRef `json:"ca,omitempty"`
	InsecureSkipVerify bool                 `json:"insecureSkipVerify,omitempty"`
}

type RepositoryRef struct {
	Name   string `json:"name"`
	Prefix string `json:"prefix,omitempty"`
}

type Compression string

type Engine string

const (
	// Dumps with `pg_dump`, inside one transaction.
	EnginePostgreSQL Engine = "PostgreSQL"
	// Dumps with `mysqldump`. Tables other than InnoDB are locked meanwhile.
	EngineMySQL Engine = "MySQL"
	// Dumps with `mongodump`, and adds the oplog of that time.
	EngineMongoDB Engine = "MongoDB"
)

type BackupPlanStatus struct {
	LastSuccessTime *metav1.Time       `json:"lastSuccessTime,omitempty"`
	NextRunTime     *metav1.Time       `json:"nextRunTime,omitempty"`
	Conditions      []metav1.Condition `json:"conditions,omitempty"`
}

type BackupPlanConditionType string

const (
	// The database and the Repository can both be reached.
	BackupPlanReady BackupPlanConditionType = "Ready"
	// The last run made a whole snapshot.
	BackupPlanLastRunSucceeded BackupPlanConditionType = "LastRunSucceeded"
)

type BackupPlanConditionReason string

const (
	// The database refused the username or the password.
	BackupPlanLoginFailed BackupPlanConditionReason = "LoginFailed"
	// The Repository does not admit this namespace.
	BackupPlanNotAdmitted BackupPlanConditionReason = "NotAdmitted"
)
