# A bootgate baseline of 5 runs. `bootgate update` writes it; change policy in a scenario.
# The newest run: b-005.recorded (4ec6617a3825)
# Note: the limits are wide; it wants 5 more runs
#
# An activity fails over the limit of any of its parts. These are the longest of 29.
#      usual     limit   catches  activity
#     6.30 s    12.0 s   +5.70 s  workload store/store: stop
#     2.70 s    7.70 s   +5.00 s  workload store/store: volume
#     2.00 s    7.00 s   +5.00 s  workload store/store: start
#     1.20 s    6.20 s   +5.00 s  release web/web
#     1.20 s    6.20 s   +5.00 s  workload web/web-schema: volume
#     3.20 s    8.20 s   +5.00 s  workload web/web-schema: start
#     2.50 s    7.50 s   +5.00 s  workload web/web: volume
#     3.40 s    8.40 s   +5.00 s  workload web/web: start
#
format: 3
runs:
- run: {"name":"b-001.recorded","id":"f5cca2a73d77"}
  started_at: "2026-12-30T02:30:31.846236Z"
  milestones: {"deploy.started": 0.0}
  activities: [{"id":"command:helm upgrade --install store","start_s":0.543,"end_s":12.45,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":0.543,"end_s":12.447,"is_upgrade":true,"parent":"command:helm upgrade --install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":1.316,"end_s":12.437,"is_upgrade":true},{"seen_in":"workloads","start_s":1.374,"end_s":12.355,"is_upgrade":true}]},
    {"id":"workload:store/store","start_s":1.374,"end_s":12.355,"is_upgrade":true,"parent":"release:store/store","facts":{"grace period":"1 s","image":"127.0.0.1:5000/store:1.2","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"stop":5.926,"scheduling":0.038,"volume":3.055,"pull":0.748,"start":1.214},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"image:127.0.0.1:5000/store","start_s":4.902,"end_s":5.278,"parent":"workload:store/store","facts":{"digest":"sha256:c56f2d7b3700d307e739c177bc3c630829a1e1ca3f8f6d5d7323c65eaa9e1168","size":"40889813","tag":"1.2"},"seen_in":"events","by_node_s":{"node-2":0.376,"node-3":0.367}},
    {"id":"command:helm upgrade --install agent","start_s":12.45,"end_s":12.884,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:agent/agent","start_s":12.45,"end_s":12.878,"is_upgrade":true,"parent":"command:helm upgrade --install agent","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":12.793,"end_s":12.877,"is_upgrade":true}]},
    {"id":"command:helm upgrade --install web","start_s":12.884,"end_s":25.651,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:web/web","start_s":12.884,"end_s":25.647,"is_upgrade":true,"parent":"command:helm upgrade --install web","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":13.384,"end_s":25.633,"is_upgrade":true},{"seen_in":"workloads","start_s":13.474,"end_s":25.374,"is_upgrade":true}]},
    {"id":"workload:web/web-schema","start_s":13.474,"end_s":18.286,"parent":"release:web/web","facts":{"grace period":"1 s","image":"127.0.0.1:5000/schema:1.0","requests":"none"},"causes_s":{"scheduling":0.017,"volume":0.662,"start":4.133},"seen_in":"pods"},
    {"id":"workload:web/web","start_s":18.48,"end_s":25.374,"is_upgrade":true,"parent":"release:web/web","facts":{"grace period":"1 s","image":"127.0.0.1:5000/web:1.2","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.102,"volume":2.663,"pull":0.719,"start":3.409},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"image:127.0.0.1:5000/web","start_s":19.066,"end_s":19.445,"parent":"workload:web/web","facts":{"digest":"sha256:2ceaf9d098e077b4a747a2cbb28bd796f8c159101b5f7acd58eaf98309780085","size":"34637868","tag":"1.2"},"seen_in":"events","by_node_s":{"node-2":0.379,"node-3":0.339}}]
  seen_in: ["events", "helm", "helm-secrets", "pods", "resources", "shell", "workloads"]
  window: "recording"
  untimed: ["crd:platform.example.com/v1", "crds.registered", "release:controllers/controllers", "release:database/database", "release:network/network",
    "resource:database/database/main", "resource:persistentvolumeclaim/database/data-main-0", "resource:persistentvolumeclaim/store/data-store-0",
    "resource:persistentvolumeclaim/store/data-store-1", "service:database/main", "service:default/kubernetes", "service:kube-system/kube-dns",
    "service:store/store", "service:web/web", "services.allocated", "workload:agent/agent", "workload:controllers/controllers", "workload:database/main",
    "workload:kube-system/coredns", "workload:kube-system/kube-proxy", "workload:network/network"]
  components: {}
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"b-002.recorded","id":"e8c0b1f2dae7"}
  started_at: "2026-12-30T02:31:01.360632Z"
  milestones: {"deploy.started": 0.0}
  activities: [{"id":"command:helm upgrade --install store","start_s":0.349,"end_s":12.072,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":0.349,"end_s":12.06,"is_upgrade":true,"parent":"command:helm upgrade --install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":0.898,"end_s":12.059,"is_upgrade":true},{"seen_in":"workloads","start_s":0.949,"end_s":11.979,"is_upgrade":true}]},
    {"id":"workload:store/store","start_s":0.949,"end_s":11.979,"is_upgrade":true,"parent":"release:store/store","facts":{"grace period":"1 s","image":"127.0.0.1:5000/store:1.3","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"stop":6.015,"scheduling":0.054,"volume":2.705,"pull":0.805,"start":1.451},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"image:127.0.0.1:5000/store","start_s":4.271,"end_s":4.657,"parent":"workload:store/store","facts":{"digest":"sha256:bc97efbd65ac883f7f2964cc94fe237f8deb790a5341e760e7b3cc10c8128dd1","size":"40889809","tag":"1.3"},"seen_in":"events","by_node_s":{"node-2":0.386,"node-3":0.398}},
    {"id":"command:helm upgrade --install agent","start_s":12.072,"end_s":12.649,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:agent/agent","start_s":12.072,"end_s":12.637,"is_upgrade":true,"parent":"command:helm upgrade --install agent","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":12.56,"end_s":12.631,"is_upgrade":true}]},
    {"id":"command:helm upgrade --install web","start_s":12.649,"end_s":24.367,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:web/web","start_s":12.649,"end_s":24.367,"is_upgrade":true,"parent":"command:helm upgrade --install web","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":13.349,"end_s":24.366,"is_upgrade":true},{"seen_in":"workloads","start_s":13.397,"end_s":24.087,"is_upgrade":true}]},
    {"id":"workload:web/web-schema","start_s":13.397,"end_s":17.825,"parent":"release:web/web","facts":{"grace period":"1 s","image":"127.0.0.1:5000/schema:1.0","requests":"none"},"causes_s":{"scheduling":0.037,"volume":1.204,"start":3.187},"seen_in":"pods"},
    {"id":"workload:web/web","start_s":18.004,"end_s":24.087,"is_upgrade":true,"parent":"release:web/web","facts":{"grace period":"1 s","image":"127.0.0.1:5000/web:1.3","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.083,"volume":2.545,"pull":0.643,"start":2.813},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"image:127.0.0.1:5000/web","start_s":18.552,"end_s":18.842,"parent":"workload:web/web","facts":{"digest":"sha256:60520f48d45b3796a40003cd087edc8768f0ab46f42e937918220142779ec42f","size":"34637843","tag":"1.3"},"seen_in":"events","by_node_s":{"node-2":0.29,"node-3":0.346}}]
  seen_in: ["events", "helm", "helm-secrets", "pods", "resources", "shell", "workloads"]
  window: "recording"
  untimed: ["crd:platform.example.com/v1", "crds.registered", "release:controllers/controllers", "release:database/database", "release:network/network",
    "resource:database/database/main", "resource:persistentvolumeclaim/database/data-main-0", "resource:persistentvolumeclaim/store/data-store-0",
    "resource:persistentvolumeclaim/store/data-store-1", "service:database/main", "service:default/kubernetes", "service:kube-system/kube-dns",
    "service:store/store", "service:web/web", "services.allocated", "workload:agent/agent", "workload:controllers/controllers", "workload:database/main",
    "workload:kube-system/coredns", "workload:kube-system/kube-proxy", "workload:network/network"]
  components: {}
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"b-003.recorded","id":"2fa87f1410d5"}
  started_at: "2026-12-30T02:31:29.289291Z"
  milestones: {"deploy.started": 0.0}
  activities: [{"id":"command:helm upgrade --install store","start_s":0.424,"end_s":11.321,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":0.424,"end_s":11.303,"is_upgrade":true,"parent":"command:helm upgrade --install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":0.877,"end_s":11.301,"is_upgrade":true},{"seen_in":"workloads","start_s":0.926,"end_s":11.253,"is_upgrade":true}]},
    {"id":"workload:store/store","start_s":0.926,"end_s":11.253,"is_upgrade":true,"parent":"release:store/store","facts":{"grace period":"1 s","image":"127.0.0.1:5000/store:1.4","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"stop":6.336,"scheduling":0.039,"volume":1.356,"pull":0.608,"start":1.987},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"image:127.0.0.1:5000/store","start_s":4.447,"end_s":4.761,"parent":"workload:store/store","facts":{"digest":"sha256:163372dfa9183d8319d0ff137e731833a7c674850c601a7f46e556bcd1bc411f","size":"40889804","tag":"1.4"},"seen_in":"events","by_node_s":{"node-2":0.314,"node-3":0.292}},
    {"id":"command:helm upgrade --install agent","start_s":11.321,"end_s":11.626,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:agent/agent","start_s":11.321,"end_s":11.624,"is_upgrade":true,"parent":"command:helm upgrade --install agent","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":11.567,"end_s":11.61,"is_upgrade":true}]},
    {"id":"command:helm upgrade --install web","start_s":11.626,"end_s":22.57,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:web/web","start_s":11.626,"end_s":22.57,"is_upgrade":true,"parent":"command:helm upgrade --install web","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":12.016,"end_s":22.57,"is_upgrade":true},{"seen_in":"workloads","start_s":12.07,"end_s":22.3,"is_upgrade":true}]},
    {"id":"workload:web/web-schema","start_s":12.07,"end_s":16.179,"parent":"release:web/web","facts":{"grace period":"1 s","image":"127.0.0.1:5000/schema:1.0","requests":"none"},"causes_s":{"scheduling":0.027,"volume":1.613,"start":2.469},"seen_in":"pods"},
    {"id":"workload:web/web","start_s":16.34,"end_s":22.3,"is_upgrade":true,"parent":"release:web/web","facts":{"grace period":"1 s","image":"127.0.0.1:5000/web:1.4","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.071,"volume":1.779,"pull":0.636,"start":3.474},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"image:127.0.0.1:5000/web","start_s":16.844,"end_s":17.167,"parent":"workload:web/web","facts":{"digest":"sha256:18d474380fae03660a2d705fb88002496de4b108ee34508325d0a4f5dc661c98","size":"34637836","tag":"1.4"},"seen_in":"events","by_node_s":{"node-2":0.323,"node-3":0.304}}]
  seen_in: ["events", "helm", "helm-secrets", "pods", "resources", "shell", "workloads"]
  window: "recording"
  untimed: ["crd:platform.example.com/v1", "crds.registered", "release:controllers/controllers", "release:database/database", "release:network/network",
    "resource:database/database/main", "resource:persistentvolumeclaim/database/data-main-0", "resource:persistentvolumeclaim/store/data-store-0",
    "resource:persistentvolumeclaim/store/data-store-1", "service:database/main", "service:default/kubernetes", "service:kube-system/kube-dns",
    "service:store/store", "service:web/web", "services.allocated", "workload:agent/agent", "workload:controllers/controllers", "workload:database/main",
    "workload:kube-system/coredns", "workload:kube-system/kube-proxy", "workload:network/network"]
  components: {}
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"b-004.recorded","id":"bcd8ae10dd48"}
  started_at: "2026-12-30T02:31:55.928294Z"
  milestones: {"deploy.started": 0.0}
  activities: [{"id":"command:helm upgrade --install store","start_s":0.571,"end_s":13.925,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":0.571,"end_s":13.906,"is_upgrade":true,"parent":"command:helm upgrade --install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":1.221,"end_s":13.898,"is_upgrade":true},{"seen_in":"workloads","start_s":1.268,"end_s":13.802,"is_upgrade":true}]},
    {"id":"workload:store/store","start_s":1.268,"end_s":13.802,"is_upgrade":true,"parent":"release:store/store","facts":{"grace period":"1 s","image":"127.0.0.1:5000/store:1.5","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"stop":6.468,"scheduling":0.054,"volume":2.01,"pull":0.79,"start":3.212},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"image:127.0.0.1:5000/store","start_s":5.071,"end_s":5.477,"parent":"workload:store/store","facts":{"digest":"sha256:cf68952035c5be90e49ae7bcd56d02d7d0d19534bc51895ea3f78fd86809abae","size":"40889812","tag":"1.5"},"seen_in":"events","by_node_s":{"node-2":0.406,"node-3":0.38}},
    {"id":"command:helm upgrade --install agent","start_s":13.925,"end_s":14.35,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:agent/agent","start_s":13.925,"end_s":14.341,"is_upgrade":true,"parent":"command:helm upgrade --install agent","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":14.276,"end_s":14.34,"is_upgrade":true}]},
    {"id":"command:helm upgrade --install web","start_s":14.35,"end_s":26.329,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:web/web","start_s":14.35,"end_s":26.329,"is_upgrade":true,"parent":"command:helm upgrade --install web","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":14.887,"end_s":26.324,"is_upgrade":true},{"seen_in":"workloads","start_s":14.967,"end_s":25.936,"is_upgrade":true}]},
    {"id":"workload:web/web-schema","start_s":14.967,"end_s":19.699,"parent":"release:web/web","facts":{"grace period":"1 s","image":"127.0.0.1:5000/schema:1.0","requests":"none"},"causes_s":{"scheduling":0.042,"volume":1.063,"start":3.628},"seen_in":"pods"},
    {"id":"workload:web/web","start_s":19.888,"end_s":25.936,"is_upgrade":true,"parent":"release:web/web","facts":{"grace period":"1 s","image":"127.0.0.1:5000/web:1.5","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.099,"volume":1.546,"pull":0.758,"start":3.645},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"image:127.0.0.1:5000/web","start_s":20.439,"end_s":20.807,"parent":"workload:web/web","facts":{"digest":"sha256:83d47392cebf284d41e0a208d9ae774559ec1b52adab4089a75e4a358c1ab79c","size":"34637844","tag":"1.5"},"seen_in":"events","by_node_s":{"node-2":0.368,"node-3":0.379}}]
  seen_in: ["events", "helm", "helm-secrets", "pods", "resources", "shell", "workloads"]
  window: "recording"
  untimed: ["crd:platform.example.com/v1", "crds.registered", "release:controllers/controllers", "release:database/database", "release:network/network",
    "resource:database/database/main", "resource:persistentvolumeclaim/database/data-main-0", "resource:persistentvolumeclaim/store/data-store-0",
    "resource:persistentvolumeclaim/store/data-store-1", "service:database/main", "service:default/kubernetes", "service:kube-system/kube-dns",
    "service:store/store", "service:web/web", "services.allocated", "workload:agent/agent", "workload:controllers/controllers", "workload:database/main",
    "workload:kube-system/coredns", "workload:kube-system/kube-proxy", "workload:network/network"]
  components: {}
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"b-005.recorded","id":"4ec6617a3825"}
  started_at: "2026-12-30T02:32:25.617932Z"
  milestones: {"deploy.started": 0.0}
  activities: [{"id":"command:helm upgrade --install store","start_s":0.364,"end_s":14.487,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":0.364,"end_s":14.444,"is_upgrade":true,"parent":"command:helm upgrade --install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":0.809,"end_s":14.436,"is_upgrade":true},{"seen_in":"workloads","start_s":0.847,"end_s":14.346,"is_upgrade":true}]},
    {"id":"workload:store/store","start_s":0.847,"end_s":14.346,"is_upgrade":true,"parent":"release:store/store","facts":{"grace period":"1 s","image":"127.0.0.1:5000/store:1.6","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"stop":6.516,"scheduling":0.055,"volume":3.437,"pull":0.787,"start":2.705},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"image:127.0.0.1:5000/store","start_s":4.625,"end_s":5.011,"parent":"workload:store/store","facts":{"digest":"sha256:04569f1ba1b2f177fd6d0fef7e4376e37c5dc38cd84daca13f3f84387625c0cc","size":"40889800","tag":"1.6"},"seen_in":"events","by_node_s":{"node-2":0.386,"node-3":0.392}},
    {"id":"command:helm upgrade --install agent","start_s":14.487,"end_s":15.024,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:agent/agent","start_s":14.487,"end_s":15.014,"is_upgrade":true,"parent":"command:helm upgrade --install agent","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":14.929,"end_s":15.012,"is_upgrade":true}]},
    {"id":"command:helm upgrade --install web","start_s":15.024,"end_s":26.911,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:web/web","start_s":15.024,"end_s":26.911,"is_upgrade":true,"parent":"command:helm upgrade --install web","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":15.566,"end_s":26.911,"is_upgrade":true},{"seen_in":"workloads","start_s":15.627,"end_s":26.47,"is_upgrade":true}]},
    {"id":"workload:web/web-schema","start_s":15.627,"end_s":20.213,"parent":"release:web/web","facts":{"grace period":"1 s","image":"127.0.0.1:5000/schema:1.0","requests":"none"},"causes_s":{"scheduling":0.048,"volume":1.498,"start":3.039},"seen_in":"pods"},
    {"id":"workload:web/web","start_s":20.381,"end_s":26.47,"is_upgrade":true,"parent":"release:web/web","facts":{"grace period":"1 s","image":"127.0.0.1:5000/web:1.6","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.062,"volume":3.113,"pull":0.643,"start":2.271},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"image:127.0.0.1:5000/web","start_s":20.948,"end_s":21.265,"parent":"workload:web/web","facts":{"digest":"sha256:fc00295ca764c273e5a5f03e7cbfe64647bd9ea27319697e19d83362a0a88bbf","size":"34637843","tag":"1.6"},"seen_in":"events","by_node_s":{"node-2":0.317,"node-3":0.32}}]
  seen_in: ["events", "helm", "helm-secrets", "pods", "resources", "shell", "workloads"]
  window: "recording"
  untimed: ["crd:platform.example.com/v1", "crds.registered", "release:controllers/controllers", "release:database/database", "release:network/network",
    "resource:database/database/main", "resource:persistentvolumeclaim/database/data-main-0", "resource:persistentvolumeclaim/store/data-store-0",
    "resource:persistentvolumeclaim/store/data-store-1", "service:database/main", "service:default/kubernetes", "service:kube-system/kube-dns",
    "service:store/store", "service:web/web", "services.allocated", "workload:agent/agent", "workload:controllers/controllers", "workload:database/main",
    "workload:kube-system/coredns", "workload:kube-system/kube-proxy", "workload:network/network"]
  components: {}
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
original_times:
  "deploy.started": {"after":"deploy.started","usual":0.0,"runs":5}
  "release:store/store": {"after":"upgrade","usual":0.681,"runs":5}
  "release:web/web": {"after":"upgrade","usual":1.199,"runs":5}
  "span": {"after":"release:web/web","usual":25.108,"runs":5}
  "workload:store/store": {"after":"upgrade","usual":11.466,"runs":5}
  "workload:web/web": {"after":"upgrade","usual":6.377,"runs":5}
  "workload:web/web-schema": {"after":"workload:web/web-schema","usual":4.428,"runs":5}
end: true
