# yaml-language-server: $schema=scenario.schema.json
#
# Several control-plane nodes whose etcd members start together. Pass every node's logs as one run.
format: 1

milestones:
  # A member can be elected before its peers have all been reached.
  - id: etcd.peer_connected
    component: etcd
    literal: peer became active

symptoms:
  - {name: leader change, component: etcd, literal: " changed leader from "}
  - {name: lost peer, component: etcd, literal: peer became inactive}
  - {name: clock drift, component: etcd, literal: prober found high clock drift}

policy:
  required: [etcd.leader_elected, etcd.peer_connected, apiserver.serving]
  random_waits:
    # Peers are dialled on a timer.
    etcd.peer_connected: {up_to: 1s}
    # Allows for a split vote even when the run has only one member's log. Scale it with --election-timeout.
    etcd.leader_elected: {up_to: 4s}
