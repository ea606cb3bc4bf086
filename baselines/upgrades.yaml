# A bootgate baseline of 10 runs. `bootgate update` writes it; change policy in a scenario.
# The newest run: upgrade-10.tar.xz (cceb05c51fa1)
#
# An activity fails over the limit of any of its parts. These are the longest of 31.
#      usual     limit   catches  activity
#     1.00 s    6.00 s   +5.00 s  release store/store
#     6.00 s    12.0 s   +6.00 s  workload store/store: stop
#     2.60 s    8.60 s   +6.00 s  workload store/store: volume
#     3.20 s    10.0 s   +6.80 s  workload store/store: start
#     7.00 s    14.0 s   +7.00 s  workload agent/agent: stop
#     2.80 s    8.80 s   +6.00 s  workload agent/agent: volume
#     3.10 s    9.10 s   +6.00 s  workload agent/agent: start
#     5.00 s    11.0 s   +6.00 s  workload web/web-schema
#     1.40 s    6.70 s   +5.30 s  release web/web
#     2.00 s    8.00 s   +6.00 s  workload web/web: volume
#     5.60 s    13.0 s   +7.40 s  workload web/web: start
#
format: 4
runs:
- run: {"name":"upgrade-01.tar.xz","id":"869633f5e952"}
  started_at: "2026-12-29T03:40:26.390403Z"
  milestones: {}
  activities: [{"id":"command:helm upgrade --install store","start_s":0.0,"end_s":12.591,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":0.0,"end_s":12.591,"is_upgrade":true,"parent":"command:helm upgrade --install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":0.61,"end_s":11.61,"whole_seconds":true,"is_upgrade":true},{"seen_in":"workloads","start_s":0.61,"end_s":11.61,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"workload:store/store","start_s":0.61,"end_s":11.61,"is_upgrade":true,"whole_seconds":true,"parent":"release:store/store","facts":{"grace period":"1 s","image":"127.0.0.1:5000/store:1.7","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"stop":6.0,"volume":2.647,"pull":0.797,"start":1.556},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"image:127.0.0.1:5000/store","start_s":4.765,"end_s":5.209,"parent":"workload:store/store","facts":{"digest":"sha256:b5b7f1ff67e3a6f6a7a8ccd8031126ae64ca1c03c38063b1fc1c176774e8cb16","size":"40889810","tag":"1.7"},"seen_in":"events","by_node_s":{"node-2":0.444,"node-3":0.352}},
    {"id":"command:helm upgrade --install agent","start_s":12.606,"end_s":26.517,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:agent/agent","start_s":12.606,"end_s":26.517,"is_upgrade":true,"parent":"command:helm upgrade --install agent","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":12.61,"end_s":25.61,"whole_seconds":true,"is_upgrade":true},{"seen_in":"workloads","start_s":12.61,"end_s":25.61,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"workload:agent/agent","start_s":12.61,"end_s":25.61,"is_upgrade":true,"whole_seconds":true,"parent":"release:agent/agent","facts":{"grace period":"1 s","image":"127.0.0.1:5000/agent:1.7","probe's initial delay":"0 s","replicas":"3","requests":"none","strategy":"RollingUpdate"},"causes_s":{"stop":7.0,"volume":2.836,"pull":0.94,"start":2.224},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"image:127.0.0.1:5000/agent","start_s":15.855,"end_s":16.26,"parent":"workload:agent/agent","facts":{"digest":"sha256:5c1218da92f6273ed67881d8e155c5e3aa29e3aeebe0fdffe24ba7c194850802","size":"53393560","tag":"1.7"},"seen_in":"events","by_node_s":{"node-1":0.405,"node-2":0.414,"node-3":0.337}},
    {"id":"command:helm upgrade --install web","start_s":26.527,"end_s":32.234,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:web/web","start_s":26.527,"end_s":32.234,"is_upgrade":true,"parent":"command:helm upgrade --install web","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":26.61,"end_s":31.61,"whole_seconds":true,"is_upgrade":true},{"seen_in":"workloads","start_s":26.61,"end_s":31.61,"whole_seconds":true}]},
    {"id":"workload:web/web-schema","start_s":26.61,"end_s":31.61,"is_hook":true,"whole_seconds":true,"parent":"release:web/web","facts":{},"seen_in":"events"}]
  seen_in: ["events", "helm", "helm-secrets", "pods", "resources", "shell", "workloads"]
  window: "console"
  untimed: ["crd:platform.example.com/v1", "crds.registered", "release:controllers/controllers", "release:database/database", "release:network/network",
    "resource:database/database/main", "resource:persistentvolumeclaim/database/data-main-0", "resource:persistentvolumeclaim/store/data-store-0",
    "resource:persistentvolumeclaim/store/data-store-1", "service:database/main", "service:default/kubernetes", "service:kube-system/kube-dns",
    "service:store/store", "service:web/web", "services.allocated", "workload:controllers/controllers", "workload:database/main", "workload:kube-system/coredns",
    "workload:kube-system/kube-proxy", "workload:network/network", "workload:web/web"]
  components: {}
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"upgrade-02.tar.xz","id":"5bc8ff9b84aa"}
  started_at: "2026-12-29T03:41:00.939357Z"
  milestones: {}
  activities: [{"id":"command:helm upgrade --install store","start_s":0.0,"end_s":0.962,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":0.0,"end_s":0.962,"is_upgrade":true,"parent":"command:helm upgrade --install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":0.061,"end_s":0.061,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"command:helm upgrade --install agent","start_s":0.986,"end_s":1.439,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:agent/agent","start_s":0.986,"end_s":1.439,"is_upgrade":true,"parent":"command:helm upgrade --install agent","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":1.061,"end_s":1.061,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"command:helm upgrade --install web","start_s":1.45,"end_s":14.421,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:web/web","start_s":1.45,"end_s":14.421,"is_upgrade":true,"parent":"command:helm upgrade --install web","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":1.061,"end_s":14.061,"whole_seconds":true,"is_upgrade":true},{"seen_in":"workloads","start_s":2.061,"end_s":14.061,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"workload:web/web-schema","start_s":2.061,"end_s":7.061,"is_hook":true,"whole_seconds":true,"parent":"release:web/web","facts":{},"seen_in":"events"},
    {"id":"workload:web/web","start_s":7.061,"end_s":14.061,"is_upgrade":true,"whole_seconds":true,"parent":"release:web/web","facts":{"grace period":"1 s","image":"127.0.0.1:5000/web:1.8","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":2.0,"pull":0.586,"start":4.414},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"image:127.0.0.1:5000/web","start_s":8.147,"end_s":8.407,"parent":"workload:web/web","facts":{"digest":"sha256:61354989212c26f3645fede0beae02be193297ecab9ee40baa83833c3b48fe8c","size":"34637846","tag":"1.8"},"seen_in":"events","by_node_s":{"node-2":0.324,"node-3":0.26}}]
  seen_in: ["events", "helm", "helm-secrets", "pods", "resources", "shell", "workloads"]
  window: "console"
  untimed: ["crd:platform.example.com/v1", "crds.registered", "release:controllers/controllers", "release:database/database", "release:network/network",
    "resource:database/database/main", "resource:persistentvolumeclaim/database/data-main-0", "resource:persistentvolumeclaim/store/data-store-0",
    "resource:persistentvolumeclaim/store/data-store-1", "service:database/main", "service:default/kubernetes", "service:kube-system/kube-dns",
    "service:store/store", "service:web/web", "services.allocated", "workload:agent/agent", "workload:controllers/controllers", "workload:database/main",
    "workload:kube-system/coredns", "workload:kube-system/kube-proxy", "workload:network/network", "workload:store/store"]
  components: {}
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"upgrade-03.tar.xz","id":"6de889f70340"}
  started_at: "2026-12-29T03:42:09.885612Z"
  milestones: {}
  activities: [{"id":"command:helm upgrade --install store","start_s":0.0,"end_s":12.127,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":0.0,"end_s":12.127,"is_upgrade":true,"parent":"command:helm upgrade --install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":0.114,"end_s":11.114,"whole_seconds":true,"is_upgrade":true},{"seen_in":"workloads","start_s":0.114,"end_s":11.114,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"workload:store/store","start_s":0.114,"end_s":11.114,"is_upgrade":true,"whole_seconds":true,"parent":"release:store/store","facts":{"grace period":"1 s","image":"127.0.0.1:5000/store:1.10","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"stop":6.0,"volume":2.704,"pull":0.58,"start":1.716},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"image:127.0.0.1:5000/store","start_s":4.819,"end_s":5.119,"parent":"workload:store/store","facts":{"digest":"sha256:e2b900edb976fc7fb3f8881992be08237e4ad264ceb2acb7279132c66b53d3ec","size":"40889796","tag":"1.10"},"seen_in":"events","by_node_s":{"node-2":0.3,"node-3":0.278}},
    {"id":"workload:agent/agent","start_s":12.114,"end_s":26.114,"is_upgrade":true,"whole_seconds":true,"parent":"release:agent/agent","facts":{"grace period":"1 s","image":"127.0.0.1:5000/agent:1.10","probe's initial delay":"0 s","replicas":"3","requests":"none","strategy":"RollingUpdate"},"causes_s":{"stop":7.0,"volume":2.731,"pull":1.308,"start":2.961},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"command:helm upgrade --install agent","start_s":12.18,"end_s":26.464,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:agent/agent","start_s":12.18,"end_s":26.464,"is_upgrade":true,"parent":"command:helm upgrade --install agent","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":12.114,"end_s":26.114,"whole_seconds":true,"is_upgrade":true},{"seen_in":"workloads","start_s":12.114,"end_s":26.114,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"image:127.0.0.1:5000/agent","start_s":15.452,"end_s":15.832,"parent":"workload:agent/agent","facts":{"digest":"sha256:4085eeb25559080ad9d4efa8c66eec2d1662d06e43d33392ca54878365b5d7e6","size":"53393570","tag":"1.10"},"seen_in":"events","by_node_s":{"node-1":0.426,"node-2":0.38,"node-3":0.5}},
    {"id":"command:helm upgrade --install web","start_s":26.477,"end_s":31.843,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:web/web","start_s":26.477,"end_s":31.843,"is_upgrade":true,"parent":"command:helm upgrade --install web","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":26.114,"end_s":31.114,"whole_seconds":true,"is_upgrade":true},{"seen_in":"workloads","start_s":27.114,"end_s":31.114,"whole_seconds":true}]},
    {"id":"workload:web/web-schema","start_s":27.114,"end_s":31.114,"is_hook":true,"whole_seconds":true,"parent":"release:web/web","facts":{},"seen_in":"events"}]
  seen_in: ["events", "helm", "helm-secrets", "pods", "resources", "shell", "workloads"]
  window: "console"
  untimed: ["crd:platform.example.com/v1", "crds.registered", "release:controllers/controllers", "release:database/database", "release:network/network",
    "resource:database/database/main", "resource:persistentvolumeclaim/database/data-main-0", "resource:persistentvolumeclaim/store/data-store-0",
    "resource:persistentvolumeclaim/store/data-store-1", "service:database/main", "service:default/kubernetes", "service:kube-system/kube-dns",
    "service:store/store", "service:web/web", "services.allocated", "workload:controllers/controllers", "workload:database/main", "workload:kube-system/coredns",
    "workload:kube-system/kube-proxy", "workload:network/network", "workload:web/web"]
  components: {}
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"upgrade-04.tar.xz","id":"87d033f37759"}
  started_at: "2026-12-29T03:43:23.925927Z"
  milestones: {}
  activities: [{"id":"command:helm upgrade --install store","start_s":0.0,"end_s":1.178,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":0.0,"end_s":1.178,"is_upgrade":true,"parent":"command:helm upgrade --install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":0.074,"end_s":0.074,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"workload:agent/agent","start_s":1.074,"end_s":16.074,"is_upgrade":true,"whole_seconds":true,"parent":"release:agent/agent","facts":{"grace period":"1 s","image":"127.0.0.1:5000/agent:1.12","probe's initial delay":"0 s","replicas":"3","requests":"none","strategy":"RollingUpdate"},"causes_s":{"stop":8.0,"volume":3.443,"pull":1.592,"start":1.965},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"command:helm upgrade --install agent","start_s":1.201,"end_s":17.094,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:agent/agent","start_s":1.201,"end_s":17.094,"is_upgrade":true,"parent":"command:helm upgrade --install agent","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":1.074,"end_s":16.074,"whole_seconds":true,"is_upgrade":true},{"seen_in":"workloads","start_s":1.074,"end_s":16.074,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"image:127.0.0.1:5000/agent","start_s":5.219,"end_s":5.686,"parent":"workload:agent/agent","facts":{"digest":"sha256:f370f436ddc8b1604ecfb258bdf69a63881fbbf60cc963615ec72c4739725999","size":"53393559","tag":"1.12"},"seen_in":"events","by_node_s":{"node-1":0.467,"node-2":0.564,"node-3":0.556}},
    {"id":"workload:web/web-schema","start_s":17.074,"end_s":23.074,"is_hook":true,"whole_seconds":true,"parent":"release:web/web","facts":{},"seen_in":"events"},
    {"id":"command:helm upgrade --install web","start_s":17.119,"end_s":31.929,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:web/web","start_s":17.119,"end_s":31.929,"is_upgrade":true,"parent":"command:helm upgrade --install web","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":17.074,"end_s":31.074,"whole_seconds":true,"is_upgrade":true},{"seen_in":"workloads","start_s":17.074,"end_s":31.074,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"workload:web/web","start_s":23.074,"end_s":31.074,"is_upgrade":true,"whole_seconds":true,"parent":"release:web/web","facts":{"grace period":"1 s","image":"127.0.0.1:5000/web:1.12","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":1.753,"pull":0.655,"start":5.592},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"image:127.0.0.1:5000/web","start_s":24.299,"end_s":24.636,"parent":"workload:web/web","facts":{"digest":"sha256:ae1dcfa0fa5b061d2ff7e16f143e2833deb4e50c32ede106b2c2074f1b8d348f","size":"34637849","tag":"1.12"},"seen_in":"events","by_node_s":{"node-2":0.337,"node-3":0.315}}]
  seen_in: ["events", "helm", "helm-secrets", "pods", "resources", "shell", "workloads"]
  window: "console"
  untimed: ["crd:platform.example.com/v1", "crds.registered", "release:controllers/controllers", "release:database/database", "release:network/network",
    "resource:database/database/main", "resource:persistentvolumeclaim/database/data-main-0", "resource:persistentvolumeclaim/store/data-store-0",
    "resource:persistentvolumeclaim/store/data-store-1", "service:database/main", "service:default/kubernetes", "service:kube-system/kube-dns",
    "service:store/store", "service:web/web", "services.allocated", "workload:controllers/controllers", "workload:database/main", "workload:kube-system/coredns",
    "workload:kube-system/kube-proxy", "workload:network/network", "workload:store/store"]
  components: {}
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"upgrade-05.tar.xz","id":"9d1f210dd614"}
  started_at: "2026-12-29T03:44:47.524065Z"
  milestones: {}
  activities: [{"id":"command:helm upgrade --install store","start_s":0.0,"end_s":15.809,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":0.0,"end_s":15.809,"is_upgrade":true,"parent":"command:helm upgrade --install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":0.476,"end_s":15.476,"whole_seconds":true,"is_upgrade":true},{"seen_in":"workloads","start_s":0.476,"end_s":15.476,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"workload:store/store","start_s":0.476,"end_s":15.476,"is_upgrade":true,"whole_seconds":true,"parent":"release:store/store","facts":{"grace period":"1 s","image":"127.0.0.1:5000/store:1.14","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"stop":7.0,"volume":2.0,"pull":0.871,"start":5.129},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"image:127.0.0.1:5000/store","start_s":5.743,"end_s":6.151,"parent":"workload:store/store","facts":{"digest":"sha256:122e8f7fa5937a9be06c84a2987ec29cdff8f8ed09c7d3876b85a85cf5589f93","size":"40889814","tag":"1.14"},"seen_in":"events","by_node_s":{"node-2":0.408,"node-3":0.461}},
    {"id":"workload:agent/agent","start_s":15.476,"end_s":32.476,"is_upgrade":true,"whole_seconds":true,"parent":"release:agent/agent","facts":{"grace period":"1 s","image":"127.0.0.1:5000/agent:1.14","probe's initial delay":"0 s","replicas":"3","requests":"none","strategy":"RollingUpdate"},"causes_s":{"stop":9.0,"volume":2.593,"pull":1.221,"start":4.186},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"command:helm upgrade --install agent","start_s":15.821,"end_s":32.854,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:agent/agent","start_s":15.821,"end_s":32.854,"is_upgrade":true,"parent":"command:helm upgrade --install agent","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":15.476,"end_s":32.476,"whole_seconds":true,"is_upgrade":true},{"seen_in":"workloads","start_s":15.476,"end_s":32.476,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"image:127.0.0.1:5000/agent","start_s":19.804,"end_s":20.21,"parent":"workload:agent/agent","facts":{"digest":"sha256:8f37c555b3d3ce404ff12ea2dbe6183b861bafc70a17bc1f85b730374982cf7c","size":"53393563","tag":"1.14"},"seen_in":"events","by_node_s":{"node-1":0.406,"node-2":0.373,"node-3":0.439}},
    {"id":"command:helm upgrade --install web","start_s":32.868,"end_s":49.144,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:web/web","start_s":32.868,"end_s":49.144,"is_upgrade":true,"parent":"command:helm upgrade --install web","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":33.476,"end_s":47.476,"whole_seconds":true,"is_upgrade":true},{"seen_in":"workloads","start_s":33.476,"end_s":47.476,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"workload:web/web-schema","start_s":33.476,"end_s":37.476,"is_hook":true,"whole_seconds":true,"parent":"release:web/web","facts":{},"seen_in":"events"},
    {"id":"workload:web/web","start_s":38.476,"end_s":47.476,"is_upgrade":true,"whole_seconds":true,"parent":"release:web/web","facts":{"grace period":"1 s","image":"127.0.0.1:5000/web:1.14","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":2.0,"pull":0.848,"start":6.152},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"image:127.0.0.1:5000/web","start_s":39.611,"end_s":39.998,"parent":"workload:web/web","facts":{"digest":"sha256:a4113de528c620256d7f011092ee1fcc84e8cd0342fd3a26f62081fbd8065494","size":"34637855","tag":"1.14"},"seen_in":"events","by_node_s":{"node-2":0.46,"node-3":0.387}}]
  seen_in: ["events", "helm", "helm-secrets", "pods", "resources", "shell", "workloads"]
  window: "console"
  untimed: ["crd:platform.example.com/v1", "crds.registered", "release:controllers/controllers", "release:database/database", "release:network/network",
    "resource:database/database/main", "resource:persistentvolumeclaim/database/data-main-0", "resource:persistentvolumeclaim/store/data-store-0",
    "resource:persistentvolumeclaim/store/data-store-1", "service:database/main", "service:default/kubernetes", "service:kube-system/kube-dns",
    "service:store/store", "service:web/web", "services.allocated", "workload:controllers/controllers", "workload:database/main", "workload:kube-system/coredns",
    "workload:kube-system/kube-proxy", "workload:network/network"]
  components: {}
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"upgrade-06.tar.xz","id":"867b24322a2e"}
  started_at: "2026-12-29T03:45:39.429981Z"
  milestones: {}
  activities: [{"id":"command:helm upgrade --install store","start_s":0.0,"end_s":1.027,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":0.0,"end_s":1.027,"is_upgrade":true,"parent":"command:helm upgrade --install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":0.57,"end_s":0.57,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"command:helm upgrade --install agent","start_s":1.038,"end_s":1.543,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:agent/agent","start_s":1.038,"end_s":1.543,"is_upgrade":true,"parent":"command:helm upgrade --install agent","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":0.57,"end_s":0.57,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"command:helm upgrade --install web","start_s":1.583,"end_s":24.283,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:web/web","start_s":1.583,"end_s":24.283,"is_upgrade":true,"parent":"command:helm upgrade --install web","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":2.57,"end_s":22.57,"whole_seconds":true,"is_upgrade":true},{"seen_in":"workloads","start_s":2.57,"end_s":22.57,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"workload:web/web-schema","start_s":2.57,"end_s":8.57,"is_hook":true,"whole_seconds":true,"parent":"release:web/web","facts":{},"seen_in":"events"},
    {"id":"workload:web/web","start_s":8.57,"end_s":22.57,"is_upgrade":true,"whole_seconds":true,"parent":"release:web/web","facts":{"grace period":"1 s","image":"127.0.0.1:5000/web:1.15","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":4.13,"pull":1.29,"start":8.58},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"image:127.0.0.1:5000/web","start_s":10.413,"end_s":10.963,"parent":"workload:web/web","facts":{"digest":"sha256:45aed6bd0062cb14b8dc6e8d5875a9b5f35d3050308c920dd3c156e6b5d01d16","size":"34637832","tag":"1.15"},"seen_in":"events","by_node_s":{"node-2":0.739,"node-3":0.55}}]
  seen_in: ["events", "helm", "helm-secrets", "pods", "resources", "shell", "workloads"]
  window: "console"
  untimed: ["crd:platform.example.com/v1", "crds.registered", "release:controllers/controllers", "release:database/database", "release:network/network",
    "resource:database/database/main", "resource:persistentvolumeclaim/database/data-main-0", "resource:persistentvolumeclaim/store/data-store-0",
    "resource:persistentvolumeclaim/store/data-store-1", "service:database/main", "service:default/kubernetes", "service:kube-system/kube-dns",
    "service:store/store", "service:web/web", "services.allocated", "workload:agent/agent", "workload:controllers/controllers", "workload:database/main",
    "workload:kube-system/coredns", "workload:kube-system/kube-proxy", "workload:network/network", "workload:store/store"]
  components: {}
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"upgrade-07.tar.xz","id":"0d6b4f5d23a7"}
  started_at: "2026-12-29T03:47:31.114523Z"
  milestones: {}
  activities: [{"id":"command:helm upgrade --install store","start_s":0.0,"end_s":0.922,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":0.0,"end_s":0.922,"is_upgrade":true,"parent":"command:helm upgrade --install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":-0.115,"end_s":-0.115,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"workload:agent/agent","start_s":0.885,"end_s":14.885,"is_upgrade":true,"whole_seconds":true,"parent":"release:agent/agent","facts":{"grace period":"1 s","image":"127.0.0.1:5000/agent:1.17","probe's initial delay":"0 s","replicas":"3","requests":"none","strategy":"RollingUpdate"},"causes_s":{"stop":7.0,"volume":2.639,"pull":1.22,"start":3.141},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"command:helm upgrade --install agent","start_s":0.936,"end_s":15.913,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:agent/agent","start_s":0.936,"end_s":15.913,"is_upgrade":true,"parent":"command:helm upgrade --install agent","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":0.885,"end_s":14.885,"whole_seconds":true,"is_upgrade":true},{"seen_in":"workloads","start_s":0.885,"end_s":14.885,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"image:127.0.0.1:5000/agent","start_s":4.526,"end_s":4.933,"parent":"workload:agent/agent","facts":{"digest":"sha256:186c263084c038d785e3b6edd69253b78883aa42da5e9d9bf1b5d14ffa9dd831","size":"53393528","tag":"1.17"},"seen_in":"events","by_node_s":{"node-1":0.392,"node-2":0.419,"node-3":0.407}},
    {"id":"workload:web/web-schema","start_s":15.885,"end_s":20.885,"is_hook":true,"whole_seconds":true,"parent":"release:web/web","facts":{},"seen_in":"events"},
    {"id":"command:helm upgrade --install web","start_s":15.929,"end_s":30.586,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:web/web","start_s":15.929,"end_s":30.586,"is_upgrade":true,"parent":"command:helm upgrade --install web","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":15.885,"end_s":28.885,"whole_seconds":true,"is_upgrade":true},{"seen_in":"workloads","start_s":15.885,"end_s":28.885,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"workload:web/web","start_s":20.885,"end_s":28.885,"is_upgrade":true,"whole_seconds":true,"parent":"release:web/web","facts":{"grace period":"1 s","image":"127.0.0.1:5000/web:1.17","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":2.691,"pull":0.647,"start":4.662},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"image:127.0.0.1:5000/web","start_s":22.57,"end_s":22.878,"parent":"workload:web/web","facts":{"digest":"sha256:143fbc1d04e3e676e95453c126b857acad847b1e03951b9049f467bd0399f85b","size":"34637853","tag":"1.17"},"seen_in":"events","by_node_s":{"node-2":0.308,"node-3":0.337}}]
  seen_in: ["events", "helm", "helm-secrets", "pods", "resources", "shell", "workloads"]
  window: "console"
  untimed: ["crd:platform.example.com/v1", "crds.registered", "release:controllers/controllers", "release:database/database", "release:network/network",
    "resource:database/database/main", "resource:persistentvolumeclaim/database/data-main-0", "resource:persistentvolumeclaim/store/data-store-0",
    "resource:persistentvolumeclaim/store/data-store-1", "service:database/main", "service:default/kubernetes", "service:kube-system/kube-dns",
    "service:store/store", "service:web/web", "services.allocated", "workload:controllers/controllers", "workload:database/main", "workload:kube-system/coredns",
    "workload:kube-system/kube-proxy", "workload:network/network", "workload:store/store"]
  components: {}
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"upgrade-08.tar.xz","id":"7a955634f902"}
  started_at: "2026-12-29T03:48:05.196311Z"
  milestones: {}
  activities: [{"id":"command:helm upgrade --install store","start_s":0.0,"end_s":1.061,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":0.0,"end_s":1.061,"is_upgrade":true,"parent":"command:helm upgrade --install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":0.804,"end_s":0.804,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"command:helm upgrade --install agent","start_s":1.084,"end_s":1.722,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:agent/agent","start_s":1.084,"end_s":1.722,"is_upgrade":true,"parent":"command:helm upgrade --install agent","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":0.804,"end_s":0.804,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"command:helm upgrade --install web","start_s":1.744,"end_s":16.078,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:web/web","start_s":1.744,"end_s":16.078,"is_upgrade":true,"parent":"command:helm upgrade --install web","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":1.804,"end_s":14.804,"whole_seconds":true,"is_upgrade":true},{"seen_in":"workloads","start_s":1.804,"end_s":14.804,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"workload:web/web-schema","start_s":1.804,"end_s":6.804,"is_hook":true,"whole_seconds":true,"parent":"release:web/web","facts":{},"seen_in":"events"},
    {"id":"workload:web/web","start_s":6.804,"end_s":14.804,"is_upgrade":true,"whole_seconds":true,"parent":"release:web/web","facts":{"grace period":"1 s","image":"127.0.0.1:5000/web:1.18","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":1.0,"volume":1.72,"pull":0.826,"start":4.454},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"image:127.0.0.1:5000/web","start_s":8.723,"end_s":9.202,"parent":"workload:web/web","facts":{"digest":"sha256:f96f1dcdf4e377e89d8c45f2718e02584ab60b5210a378c9f1d56f6687202a41","size":"34637834","tag":"1.18"},"seen_in":"events","by_node_s":{"node-2":0.346,"node-3":0.479}}]
  seen_in: ["events", "helm", "helm-secrets", "pods", "resources", "shell", "workloads"]
  window: "console"
  untimed: ["crd:platform.example.com/v1", "crds.registered", "release:controllers/controllers", "release:database/database", "release:network/network",
    "resource:database/database/main", "resource:persistentvolumeclaim/database/data-main-0", "resource:persistentvolumeclaim/store/data-store-0",
    "resource:persistentvolumeclaim/store/data-store-1", "service:database/main", "service:default/kubernetes", "service:kube-system/kube-dns",
    "service:store/store", "service:web/web", "services.allocated", "workload:agent/agent", "workload:controllers/controllers", "workload:database/main",
    "workload:kube-system/coredns", "workload:kube-system/kube-proxy", "workload:network/network", "workload:store/store"]
  components: {}
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"upgrade-09.tar.xz","id":"df2fd1daa7ad"}
  started_at: "2026-12-29T03:48:24.809639Z"
  milestones: {}
  activities: [{"id":"command:helm upgrade --install store","start_s":0.0,"end_s":14.571,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":0.0,"end_s":14.571,"is_upgrade":true,"parent":"command:helm upgrade --install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":0.19,"end_s":14.19,"whole_seconds":true,"is_upgrade":true},{"seen_in":"workloads","start_s":0.19,"end_s":14.19,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"workload:store/store","start_s":0.19,"end_s":14.19,"is_upgrade":true,"whole_seconds":true,"parent":"release:store/store","facts":{"grace period":"1 s","image":"127.0.0.1:5000/store:1.19","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"stop":7.0,"volume":2.756,"pull":0.743,"start":3.501},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"image:127.0.0.1:5000/store","start_s":4.947,"end_s":5.359,"parent":"workload:store/store","facts":{"digest":"sha256:f8b87f2d341e3989f11c9dc540e5b8bbf339fefc21fd02489dd88894194318ae","size":"40889802","tag":"1.19"},"seen_in":"events","by_node_s":{"node-2":0.412,"node-3":0.33}},
    {"id":"workload:agent/agent","start_s":14.19,"end_s":30.19,"is_upgrade":true,"whole_seconds":true,"parent":"release:agent/agent","facts":{"grace period":"1 s","image":"127.0.0.1:5000/agent:1.19","probe's initial delay":"0 s","replicas":"3","requests":"none","strategy":"RollingUpdate"},"causes_s":{"stop":7.0,"volume":3.831,"pull":1.575,"start":3.594},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"command:helm upgrade --install agent","start_s":14.59,"end_s":31.112,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:agent/agent","start_s":14.59,"end_s":31.112,"is_upgrade":true,"parent":"command:helm upgrade --install agent","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":14.19,"end_s":30.19,"whole_seconds":true,"is_upgrade":true},{"seen_in":"workloads","start_s":14.19,"end_s":30.19,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"image:127.0.0.1:5000/agent","start_s":18.098,"end_s":18.596,"parent":"workload:agent/agent","facts":{"digest":"sha256:872b42b617cf4ae4ccdb6de5e41e19fe8270033a865d71dfd5dcd9dfeeb8bb34","size":"53393564","tag":"1.19"},"seen_in":"events","by_node_s":{"node-1":0.62,"node-2":0.455,"node-3":0.498}},
    {"id":"command:helm upgrade --install web","start_s":31.131,"end_s":49.49,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:web/web","start_s":31.131,"end_s":49.49,"is_upgrade":true,"parent":"command:helm upgrade --install web","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":32.19,"end_s":48.19,"whole_seconds":true,"is_upgrade":true},{"seen_in":"workloads","start_s":32.19,"end_s":48.19,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"workload:web/web-schema","start_s":32.19,"end_s":37.19,"is_hook":true,"whole_seconds":true,"parent":"release:web/web","facts":{},"seen_in":"events"},
    {"id":"workload:web/web","start_s":38.19,"end_s":48.19,"is_upgrade":true,"whole_seconds":true,"parent":"release:web/web","facts":{"grace period":"1 s","image":"127.0.0.1:5000/web:1.19","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":1.0,"volume":2.361,"pull":0.938,"start":5.701},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"image:127.0.0.1:5000/web","start_s":39.553,"end_s":40.217,"parent":"workload:web/web","facts":{"digest":"sha256:cfe0dba6e74d5947ef84c2d88d78938f9b1940a8d4d923c5a6936a80923b1354","size":"34637856","tag":"1.19"},"seen_in":"events","by_node_s":{"node-2":0.272,"node-3":0.664}}]
  seen_in: ["events", "helm", "helm-secrets", "pods", "resources", "shell", "workloads"]
  window: "console"
  untimed: ["crd:platform.example.com/v1", "crds.registered", "release:controllers/controllers", "release:database/database", "release:network/network",
    "resource:database/database/main", "resource:persistentvolumeclaim/database/data-main-0", "resource:persistentvolumeclaim/store/data-store-0",
    "resource:persistentvolumeclaim/store/data-store-1", "service:database/main", "service:default/kubernetes", "service:kube-system/kube-dns",
    "service:store/store", "service:web/web", "services.allocated", "workload:controllers/controllers", "workload:database/main", "workload:kube-system/coredns",
    "workload:kube-system/kube-proxy", "workload:network/network"]
  components: {}
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"upgrade-10.tar.xz","id":"cceb05c51fa1"}
  started_at: "2026-12-29T03:50:27.78504Z"
  milestones: {}
  activities: [{"id":"command:helm upgrade --install store","start_s":0.0,"end_s":13.018,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":0.0,"end_s":13.018,"is_upgrade":true,"parent":"command:helm upgrade --install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":0.215,"end_s":12.215,"whole_seconds":true,"is_upgrade":true},{"seen_in":"workloads","start_s":0.215,"end_s":12.215,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"workload:store/store","start_s":0.215,"end_s":12.215,"is_upgrade":true,"whole_seconds":true,"parent":"release:store/store","facts":{"grace period":"1 s","image":"127.0.0.1:5000/store:1.21","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"stop":6.0,"volume":2.0,"pull":0.76,"start":3.24},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"image:127.0.0.1:5000/store","start_s":4.429,"end_s":4.893,"parent":"workload:store/store","facts":{"digest":"sha256:9dcf98dd244ace62094ea034806952d490a030c4ffedfd64f209e20281889a92","size":"40889812","tag":"1.21"},"seen_in":"events","by_node_s":{"node-2":0.464,"node-3":0.295}},
    {"id":"command:helm upgrade --install agent","start_s":13.037,"end_s":13.887,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:agent/agent","start_s":13.037,"end_s":13.887,"is_upgrade":true,"parent":"command:helm upgrade --install agent","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":13.215,"end_s":13.215,"whole_seconds":true,"is_upgrade":true}]},
    {"id":"command:helm upgrade --install web","start_s":13.901,"end_s":20.288,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:web/web","start_s":13.901,"end_s":20.288,"is_upgrade":true,"parent":"command:helm upgrade --install web","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":14.215,"end_s":19.215,"whole_seconds":true,"is_upgrade":true},{"seen_in":"workloads","start_s":14.215,"end_s":19.215,"whole_seconds":true}]},
    {"id":"workload:web/web-schema","start_s":14.215,"end_s":19.215,"is_hook":true,"whole_seconds":true,"parent":"release:web/web","facts":{},"seen_in":"events"}]
  seen_in: ["events", "helm", "helm-secrets", "pods", "resources", "shell", "workloads"]
  window: "console"
  untimed: ["crd:platform.example.com/v1", "crds.registered", "release:controllers/controllers", "release:database/database", "release:network/network",
    "resource:database/database/main", "resource:persistentvolumeclaim/database/data-main-0", "resource:persistentvolumeclaim/store/data-store-0",
    "resource:persistentvolumeclaim/store/data-store-1", "service:database/main", "service:default/kubernetes", "service:kube-system/kube-dns",
    "service:store/store", "service:web/web", "services.allocated", "workload:agent/agent", "workload:controllers/controllers", "workload:database/main",
    "workload:kube-system/coredns", "workload:kube-system/kube-proxy", "workload:network/network", "workload:web/web"]
  components: {}
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
original_times:
  "release:agent/agent": {"after":"upgrade","usual":0.744,"runs":10}
  "release:store/store": {"after":"upgrade","usual":1.022,"runs":10}
  "release:web/web": {"after":"upgrade","usual":1.376,"runs":10}
  "workload:agent/agent": {"after":"upgrade","usual":13.705,"runs":6}
  "workload:store/store": {"after":"upgrade","usual":12.218,"runs":5}
  "workload:web/web": {"after":"upgrade","usual":7.931,"runs":7}
  "workload:web/web-schema": {"after":"workload:web/web-schema","usual":5.0,"runs":10}
end: true
