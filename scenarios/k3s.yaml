# yaml-language-server: $schema=scenario.schema.json
#
# k3s, from `journalctl -u k3s -o short-iso-precise`. Its own lines have whole seconds, and the journal's do not.
format: 1

components:
  k3s:
    started: k3s.started
    must_stay_up: true
    start:
      - {literal: Starting k3s v, regex: '^Starting k3s v(?<version>\S+) \(', value: "{version}"}
    fatal:
      - {level: fatal, shared: true}

milestones:
  # With SQLite, the default, there is no etcd.
  - {id: k3s.datastore_ready, component: k3s, literal: Kine available at}
  - {id: k3s.datastore_ready, component: k3s, literal: Kine listening on}
  - {id: k3s.datastore_ready, component: k3s, literal: etcd data store connection OK}
  - {id: k3s.running, component: k3s, literal: k3s is up and running}

policy:
  control_plane: [k3s.*]
  required: [apiserver.serving, k3s.running]
