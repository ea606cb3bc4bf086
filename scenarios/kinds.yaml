# What the status of a common operator's resource means, where the usual conditions misread it or leave it to a guess.
# It is built in. A scenario may have rows of the same form, which come first: see docs/scenarios.md.
resources:
  # cert-manager. A certificate stays ready with its old Secret while a new one is issued.
  - {group: cert-manager.io, kind: Certificate, working: [Issuing], failing: [Issuing=False/Failed]}
  - {group: cert-manager.io, kind: CertificateRequest, failed: [Denied, InvalidRequest, Ready=False/Failed]}
  - {group: cert-manager.io, kind: Issuer, failing: [Ready=False]}
  - {group: cert-manager.io, kind: ClusterIssuer, failing: [Ready=False]}
  - {group: acme.cert-manager.io, kind: Order, ready: [valid], failed: [invalid, errored, expired]}
  - {group: acme.cert-manager.io, kind: Challenge, ready: [valid], failed: [invalid, errored, expired]}

  # External Secrets and KEDA set Ready=False only on an error.
  - {group: external-secrets.io, kind: ExternalSecret, failing: [Ready=False]}
  - {group: external-secrets.io, kind: SecretStore, failing: [Ready=False]}
  - {group: external-secrets.io, kind: ClusterSecretStore, failing: [Ready=False]}
  - {group: keda.sh, kind: ScaledObject, failing: [Ready=False]}
  - {group: keda.sh, kind: ScaledJob, failing: [Ready=False]}
  - {group: bitnami.com, kind: SealedSecret, ready: [Synced], failing: [Synced=False]}

  # Knative's Ready is Unknown while it works, and False when it has failed.
  - {group: serving.knative.dev, kind: Service, failing: [Ready=False]}

  # Flux's sources. Its releases are read in src/object/status/gitops.rs.
  - {group: source.toolkit.fluxcd.io, kind: GitRepository, failing: [FetchFailed]}
  - {group: source.toolkit.fluxcd.io, kind: OCIRepository, failing: [FetchFailed]}
  - {group: source.toolkit.fluxcd.io, kind: Bucket, failing: [FetchFailed]}
  - {group: source.toolkit.fluxcd.io, kind: HelmRepository, failing: [FetchFailed]}
  - {group: source.toolkit.fluxcd.io, kind: HelmChart, failing: [FetchFailed, BuildFailed]}
  - {group: flagger.app, kind: Canary, ready: [Initialized, Succeeded], failed: [Failed], idle: [Waiting, WaitingPromotion]}

  # The Prometheus operator leaves the old pods available when it refuses a change.
  - {group: monitoring.coreos.com, kind: Prometheus, failing: [Reconciled=False]}
  - {group: monitoring.coreos.com, kind: Alertmanager, failing: [Reconciled=False]}
  - {group: monitoring.coreos.com, kind: ThanosRuler, failing: [Reconciled=False]}

  - {group: argoproj.io, kind: ApplicationSet, ready: [ResourcesUpToDate], working: [RolloutProgressing], failing: [ErrorOccurred, ResourcesUpToDate=False]}
  - {group: argoproj.io, kind: AnalysisRun, ready: [Successful], failed: [Failed, Error], idle: [Inconclusive]}
  - {group: argoproj.io, kind: Experiment, ready: [Successful], failed: [Failed, Error], idle: [Inconclusive]}
  - {group: argoproj.io, kind: Workflow, ready: [Succeeded], failed: [Failed, Error]}

  # Tekton's Succeeded is Unknown until the run ends.
  - {group: tekton.dev, kind: PipelineRun, ready: [Succeeded], failed: [Succeeded=False]}
  - {group: tekton.dev, kind: TaskRun, ready: [Succeeded], failed: [Succeeded=False]}

  # Contour serves nothing of a proxy that no root includes.
  - {group: projectcontour.io, kind: HTTPProxy, at: status.currentStatus, ready: [valid], failing: [invalid, orphaned]}

  # The Operator Lifecycle Manager. An install plan that needs approval waits for a person.
  - group: operators.coreos.com
    kind: Subscription
    ready: [AtLatestKnown]
    failing: [ResolutionFailed, InstallPlanFailed, BundleUnpackFailed, UpgradeFailed]
    idle: [InstallPlanPending=True/RequiresApproval]
  - {group: operators.coreos.com, kind: InstallPlan, ready: [Complete], failed: [Failed], idle: [RequiresApproval]}
  - {group: operators.coreos.com, kind: ClusterServiceVersion, ready: [Succeeded], failing: [Failed], idle: [Replacing, Deleting]}

  # Crossplane calls a package unhealthy while it starts, too, so that is no error.
  - {group: pkg.crossplane.io, kind: Provider, ready: [Healthy]}
  - {group: pkg.crossplane.io, kind: Function, ready: [Healthy]}
  - {group: pkg.crossplane.io, kind: Configuration, ready: [Healthy]}

  # Databases and queues.
  - {group: acid.zalan.do, kind: postgresql, at: status.PostgresClusterStatus, ready: [Running], failing: [CreateFailed, UpdateFailed, SyncFailed], failed: [Invalid]}
  - {group: rabbitmq.com, kind: RabbitmqCluster, ready: [AllReplicasReady], failing: [ReconcileSuccess=False]}
  - {group: elasticsearch.k8s.elastic.co, kind: Elasticsearch, ready: [Ready], failing: [Invalid, Stalled]}
  - {group: kibana.k8s.elastic.co, kind: Kibana, at: status.health, ready: [green]}
  # Strimzi's NotReady is an error, but for the one that it gives a new cluster.
  - {group: kafka.strimzi.io, kind: Kafka, working: [NotReady=True/Creating]}
  # CloudNativePG's Ready=False is the same for every cause. Only the phase tells an error from a wait.
  - group: postgresql.cnpg.io
    kind: Cluster
    failing:
      - Invalid cluster definition
      - Unable to create required cluster objects
      - Cluster has incomplete or invalid image catalog
      - Cluster cannot proceed to reconciliation due to an unknown plugin being required
      - Cluster cannot proceed to reconciliation due to an error while interacting with plugins
      - Cluster cannot execute instance online upgrade due to missing architecture binary
    failed: [Cluster is unrecoverable and needs manual intervention]
    idle: [Waiting for user action, cnpg.io/hibernation]
  - {group: postgresql.cnpg.io, kind: Backup, ready: [completed], failing: [walArchivingFailing, invalid backup definition], failed: [failed]}

  # Rook keeps Ready=True through a change, and reports an error as Progressing=False.
  - {group: ceph.rook.io, kind: CephCluster, ready: [Ready, Connected], working: [Progressing=True/ClusterProgressing, Connecting], failing: [Progressing=False]}

  - {group: velero.io, kind: Backup, ready: [Completed], failed: [Failed, PartiallyFailed, FailedValidation], idle: [Deleting]}
  - {group: velero.io, kind: Restore, ready: [Completed], failed: [Failed, PartiallyFailed, FailedValidation]}
  - {group: velero.io, kind: Schedule, ready: [Enabled], failed: [FailedValidation]}
  - {group: velero.io, kind: BackupStorageLocation, ready: [Available], failing: [Unavailable]}
