# Every key of format 1.
format: 1
extends: kubernetes

components:
  script:
    started: script.started
    revision: 1
    newest: "2.0"
    must_stay_up: false
    evidence: [{literal: installed chart}]
    opening: [{literal: script is loading, node: "{host}"}]
    start: [{literal: script version, regex: 'version (?<version>\S+)', value: "{version}"}]
    temporary: [{literal: only a dry run}]
    fresh: [{literal: no state was found}]
    old_data: [{literal: resuming the deploy}]
    once: [{literal: created the cluster, value: the cluster's creation, within: 1m}]
    settings:
      patience: [{literal: script version, value: "{patience}"}]
    fatal: [{level: fatal, shared: true}]

milestones:
  - id: admitted:{resource}
    component: kube-apiserver
    regex: 'quota admission added evaluator for: (?<resource>\S+)'
    except: {message: rbac|leases|namespaces}
    versions: ">=1.13, <2.0"
    repeats: false
  - {id: script.tested, component: script, literal: tests have ended, fields: {result: ^ok$}, revision: 3}

totals:
  admissions.done: admitted:*

symptoms:
  - {name: retry, component: script, literal: retrying after, timed: true}

policy:
  ignore: [service:monitoring/grafana]
  optional: [script.*]
  required: [apiserver.serving]
  merge: {database: [service:apps/mysql, service:apps/mariadb]}
  waits: {database: [crd:pxc.percona.com/v1]}
  deadlines: {span: 1m30s, apiserver.serving: 1.5 min}
  tolerances: {service:apps/*: 30s, crd:gateway.*: 500%}
  floor: 500ms
  false_alarms: 0.5%
  notes: [added]
  drift: fail
  keep: 30
  control_plane: [admitted:*]
  random_waits:
    script.tested: {up_to: 5s, setting: patience, with_several_nodes: 2}
