# A bootgate baseline of 10 runs. `bootgate update` writes it; change policy in a scenario.
# The newest run: boot-10.tar.xz (ed417a2a2770)
# Versions: containerd 1.7.24~ds1, etcd 3.5.16, kube-apiserver 1.34.3, kubelet 1.34.3
#
# A step fails over its limit. A slowdown under the floor, 5.00 s, never does.
#      usual     limit   catches  step
#     12.0 s    19.0 s   +7.00 s  containerd.ready → kubelet.started
#     1.20 s    6.20 s   +5.00 s  kubelet.started → etcd.started
#     1.30 s    6.30 s   +5.00 s  kubelet.started → apiserver.started
#     0.30 s    5.30 s   +5.00 s  etcd.started → etcd.leader_elected
#     0.00 s    5.00 s   +5.00 s  etcd.leader_elected → etcd.serving
#     2.30 s    7.40 s   +5.10 s  etcd.serving → apiserver.serving
#     0.30 s    7.30 s   +7.00 s  apiserver.serving → node.registered
#     2.10 s    7.10 s   +5.00 s  apiserver.serving → service:default/kubernetes
#     1.00 s    6.00 s   +5.00 s  service:default/kubernetes → service:kube-system/kube-dns
#     3.70 s    8.70 s   +5.00 s  apiserver.serving → controller_manager.leading
#     0.90 s    5.90 s   +5.00 s  service:kube-system/kube-dns → crd:network.example.com/v1
#     4.70 s    15.0 s   +10.3 s  apiserver.serving → scheduler.leading
#     8.60 s    14.0 s   +5.40 s  controller_manager.leading → node.ready
#     0.70 s    5.70 s   +5.00 s  node.ready → crd:certs.example.com/v1
#     0.40 s    5.40 s   +5.00 s  crd:certs.example.com/v1 → service:certs/certs
#     3.60 s    8.60 s   +5.00 s  service:certs/certs → service:store/store
#     4.00 s    9.00 s   +5.00 s  service:store/store → service:queue/queue
#     6.20 s    13.0 s   +6.80 s  service:queue/queue → service:api/api
#     6.40 s    14.0 s   +7.60 s  service:api/api → crd:metrics.example.com/v1
#     0.30 s    5.30 s   +5.00 s  crd:metrics.example.com/v1 → service:metrics/metrics
#     55.0 s    1m 13s   +18.0 s  the whole span, command:kubeadm init → release:metrics/metrics
#
# An activity fails over the limit of any of its parts. These are the longest of 107.
#      usual     limit   catches  activity
#     2.00 s    7.00 s   +5.00 s  image 127.0.0.1:5000/kube-apiserver
#     1.80 s    6.80 s   +5.00 s  image 127.0.0.1:5000/kube-controller-manager
#     1.30 s    6.30 s   +5.00 s  image 127.0.0.1:5000/kube-scheduler
#     1.10 s    6.10 s   +5.00 s  image 127.0.0.1:5000/kube-proxy
#     1.20 s    6.20 s   +5.00 s  image 127.0.0.1:5000/coredns
#     1.20 s    6.20 s   +5.00 s  phase kubeadm/certs
#     1.00 s    6.00 s   +5.00 s  phase kubeadm/kubelet-check
#     5.80 s    13.0 s   +7.20 s  phase kubeadm/control-plane-check
#     9.50 s    17.0 s   +7.50 s  workload kube-system/coredns: scheduling
#     1.00 s    7.00 s   +6.00 s  workload kube-system/coredns: volume
#     5.00 s    19.0 s   +14.0 s  workload kube-system/coredns: start
#     6.00 s    12.0 s   +6.00 s  workload kube-system/kube-proxy: scheduling
#     1.00 s    7.00 s   +6.00 s  workload kube-system/kube-proxy: volume
#     5.00 s    11.0 s   +6.00 s  workload network/network: scheduling
#     1.00 s    7.00 s   +6.00 s  workload network/network: volume
#     1.00 s    7.00 s   +6.00 s  workload network/network: start
#     1.20 s    7.20 s   +6.00 s  workload certs/certs: start
#     1.00 s    6.00 s   +5.00 s  release certs/certs
#     1.00 s    6.00 s   +5.00 s  release store/store
#     1.40 s    7.40 s   +6.00 s  workload store/store: start
#     1.00 s    6.00 s   +5.00 s  image 127.0.0.1:5000/store
#     1.00 s    6.00 s   +5.00 s  release queue/queue
#     3.10 s    9.60 s   +6.50 s  workload queue/queue: start
#     1.30 s    6.30 s   +5.00 s  image 127.0.0.1:5000/queue
#     1.10 s    6.10 s   +5.00 s  release api/api
#     1.00 s    7.00 s   +6.00 s  workload api/api: volume
#     1.90 s    7.90 s   +6.00 s  workload api/api: start
#     1.10 s    7.10 s   +6.00 s  workload api/api-migrate: volume
#     4.10 s    10.0 s   +5.90 s  workload api/api-migrate: start
#     1.00 s    6.00 s   +5.00 s  image 127.0.0.1:5000/api
#     1.00 s    6.00 s   +5.00 s  release metrics/metrics
#     2.10 s    8.10 s   +6.00 s  workload metrics/metrics: start
#
format: 4
runs:
- run: {"name":"boot-01.tar.xz","id":"4223788872e4"}
  started_at: "2026-12-26T11:12:38.227472Z"
  milestones: {"containerd.ready": 0.0, "kubelet.started": 10.449, "etcd.started": 11.645, "apiserver.started": 11.662, "etcd.leader_elected": 12.671,
    "etcd.serving": 12.674, "apiserver.serving": 14.341, "node.registered": 14.514, "service:default/kubernetes": 16.188, "service:kube-system/kube-dns": 17.383,
    "crd:network.example.com/v1": 18.277, "controller_manager.leading": 18.592, "scheduler.leading": 18.818, "node.ready": 28.371,
    "crd:certs.example.com/v1": 29.808, "service:certs/certs": 30.037, "service:store/store": 32.973, "service:queue/queue": 36.977, "service:api/api": 45.041,
    "crd:metrics.example.com/v1": 50.977, "crds.registered": 50.977, "service:metrics/metrics": 51.165, "services.allocated": 51.165}
  activities: [{"id":"command:kubeadm init","start_s":0.037,"end_s":17.951,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"phase:kubeadm/init","start_s":0.103,"end_s":0.103,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/preflight","start_s":0.103,"end_s":8.33,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"image:127.0.0.1:5000/kube-apiserver","start_s":0.205,"end_s":2.329,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:926561e958e9756798068570e11773db0ed1503f4734910be7f85169e132f4e4","size":"33333297","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-controller-manager","start_s":2.334,"end_s":4.08,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:a703962212726f3c4df1def3a6333e4a09c9a1cf943893a060035138f8589dee","size":"28471876","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-scheduler","start_s":4.081,"end_s":5.343,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:7559558fbc9472c5ba65b08c3a03e7e65ba052bbc336eab992fe22bdd7222601","size":"21867946","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-proxy","start_s":5.344,"end_s":6.452,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:55aa727c7757fc5c78491b2c8eb0a0425d183cc668b1a1ef4a73d93d649b5a74","size":"20305788","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/coredns","start_s":6.453,"end_s":7.626,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:5e191dec14625b7afcce6160e7dc5362beeb889b6e21dbef571683f51b0dba66","size":"21085319","tag":"v1.8.4"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/pause","start_s":7.627,"end_s":7.643,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:38b7f8f7d2a1c35601f5363d45424a5ee2716766ef074784fc2c7efdf6e158ab","size":"3376667","tag":"3.10.1"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/etcd","start_s":7.644,"end_s":8.33,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:5d31e0e853a2d6fa0fd66b6cfc12d9d0359742ff993f2db9c5c6cc7d4dd3fcea","size":"13654984","tag":"3.5.16-0"},"seen_in":"containerd"},
    {"id":"phase:kubeadm/certs","start_s":8.33,"end_s":9.461,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubeconfig","start_s":9.461,"end_s":10.003,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/etcd","start_s":10.003,"end_s":10.008,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/control-plane","start_s":10.008,"end_s":10.017,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-start","start_s":10.017,"end_s":10.028,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/wait-control-plane","start_s":10.028,"end_s":10.029,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-check","start_s":10.029,"end_s":11.032,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/control-plane-check","start_s":11.032,"end_s":16.552,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"resource:node/node-1","start_s":13.773,"end_s":27.773,"whole_seconds":true,"parent":null,"facts":{},"seen_in":"resources"},
    {"id":"phase:kubeadm/upload-config","start_s":16.552,"end_s":16.565,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet","start_s":16.565,"end_s":16.576,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/upload-certs","start_s":16.576,"end_s":16.577,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/mark-control-plane","start_s":16.577,"end_s":16.587,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/bootstrap-token","start_s":16.587,"end_s":16.946,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"workload:kube-system/coredns","start_s":16.773,"end_s":28.773,"whole_seconds":true,"parent":null,"facts":{"grace period":"30 s","image":"127.0.0.1:5000/coredns:v1.8.4","probe's initial delay":"0 s","replicas":"2","requests":"cpu 100m, memory 70Mi","strategy":"RollingUpdate"},"causes_s":{"scheduling":11.0,"volume":1.0},"probe_period_s":10.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":24.772,"end_s":29.688,"causes_s":{"pull":0.0,"start":4.916}}]},
    {"id":"workload:kube-system/kube-proxy","start_s":16.773,"end_s":24.773,"whole_seconds":true,"parent":null,"facts":{"grace period":"30 s","image":"127.0.0.1:5000/kube-proxy:v1.34.3","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":7.0,"volume":1.0},"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":23.772,"end_s":27.504,"causes_s":{"pull":0.0,"start":3.732}}]},
    {"id":"phase:kubeadm/kubelet-finalize","start_s":16.946,"end_s":17.384,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/addons","start_s":17.384,"end_s":17.947,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"workload:network/network","start_s":17.773,"end_s":28.773,"whole_seconds":true,"parent":"release:network/network","facts":{"grace period":"30 s","image":"127.0.0.1:5000/network:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":6.0,"volume":3.0,"pull":0.688,"start":1.312},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":23.773,"end_s":29.613,"causes_s":{"pull":0.688,"start":5.152}}]},
    {"id":"command:kubectl -n kube-system patch ds kube-proxy","start_s":17.951,"end_s":18.127,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"command:helm install network","start_s":18.127,"end_s":29.634,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:network/network","start_s":18.127,"end_s":29.634,"parent":"command:helm install network","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":17.773,"end_s":28.773,"whole_seconds":true},{"seen_in":"workloads","start_s":17.773,"end_s":28.773,"whole_seconds":true}]},
    {"id":"image:127.0.0.1:5000/network","start_s":26.895,"end_s":27.578,"parent":"workload:network/network","facts":{"digest":"sha256:e589e1b91ae6408273647c00f20b298fd41c56f9697ab8b670cf910b82814a10","size":"23383888","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":26.891,"end_s":27.579}],"by_node_s":{"node-1":0.688}},
    {"id":"command:helm install certs","start_s":29.648,"end_s":32.672,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:certs/certs","start_s":29.648,"end_s":32.672,"parent":"command:helm install certs","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":29.773,"end_s":31.773,"whole_seconds":true},{"seen_in":"workloads","start_s":29.773,"end_s":31.773,"whole_seconds":true}]},
    {"id":"workload:certs/certs","start_s":29.773,"end_s":31.773,"whole_seconds":true,"parent":"release:certs/certs","facts":{"grace period":"30 s","image":"127.0.0.1:5000/certs:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.707,"pull":0.521,"start":0.772},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":29.773,"end_s":32.634,"causes_s":{"pull":0.521,"start":2.34}}]},
    {"id":"image:127.0.0.1:5000/certs","start_s":30.48,"end_s":30.998,"parent":"workload:certs/certs","facts":{"digest":"sha256:72eaa1c959148788b065afc7658a1357d4111184e8f6ec35e808cc5d05a3c275","size":"18382385","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":30.479,"end_s":31.0}],"by_node_s":{"node-1":0.521}},
    {"id":"command:helm install store","start_s":32.676,"end_s":36.682,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":32.676,"end_s":36.682,"parent":"command:helm install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":32.773,"end_s":35.773,"whole_seconds":true},{"seen_in":"workloads","start_s":32.773,"end_s":35.773,"whole_seconds":true}]},
    {"id":"workload:store/store","start_s":32.773,"end_s":35.773,"whole_seconds":true,"parent":"release:store/store","facts":{"grace period":"30 s","image":"127.0.0.1:5000/store:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.629,"pull":1.0,"start":1.371},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":32.773,"end_s":36.649,"causes_s":{"pull":0.999,"start":2.877}}]},
    {"id":"image:127.0.0.1:5000/store","start_s":33.402,"end_s":34.4,"parent":"workload:store/store","facts":{"digest":"sha256:a010dc489d5bd945fb59af3a55ea07a73797824dcfbd3c7f45f66dd03ad9857c","size":"43665280","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":33.402,"end_s":34.401}],"by_node_s":{"node-1":0.999}},
    {"id":"command:helm install queue","start_s":36.685,"end_s":44.74,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:queue/queue","start_s":36.685,"end_s":44.74,"parent":"command:helm install queue","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":36.773,"end_s":43.773,"whole_seconds":true},{"seen_in":"workloads","start_s":36.773,"end_s":43.773,"whole_seconds":true}]},
    {"id":"workload:queue/queue","start_s":36.773,"end_s":43.773,"whole_seconds":true,"parent":"release:queue/queue","facts":{"grace period":"30 s","image":"127.0.0.1:5000/queue:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.758,"pull":1.495,"start":4.747},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":36.773,"end_s":44.708,"causes_s":{"pull":1.494,"start":6.441}}]},
    {"id":"image:127.0.0.1:5000/queue","start_s":37.531,"end_s":39.024,"parent":"workload:queue/queue","facts":{"digest":"sha256:e766b9821aae8b67fcbcf64b71314f53d800579c9d8239189fc3433240f60341","size":"43389946","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":37.532,"end_s":39.026}],"by_node_s":{"node-1":1.494}},
    {"id":"command:helm install api","start_s":44.743,"end_s":50.888,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:api/api","start_s":44.743,"end_s":50.888,"parent":"command:helm install api","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":44.773,"end_s":50.773,"whole_seconds":true},{"seen_in":"workloads","start_s":44.773,"end_s":50.773,"whole_seconds":true}]},
    {"id":"workload:api/api","start_s":44.773,"end_s":46.773,"whole_seconds":true,"parent":"release:api/api","facts":{"grace period":"30 s","image":"127.0.0.1:5000/api:1.0","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.724,"pull":0.749,"start":0.527},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":44.772,"end_s":47.751,"causes_s":{"pull":0.748,"start":2.23}}]},
    {"id":"workload:api/api-migrate","start_s":44.773,"end_s":50.773,"whole_seconds":true,"parent":"release:api/api","facts":{"grace period":"30 s","image":"127.0.0.1:5000/api:1.0","requests":"none"},"causes_s":{"scheduling":0.0,"volume":0.763,"pull":0.737,"start":4.5},"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":44.773,"end_s":46.768,"causes_s":{"pull":0.736,"start":1.259}}]},
    {"id":"image:127.0.0.1:5000/api","start_s":45.449,"end_s":46.223,"parent":"workload:api/api-migrate","facts":{"digest":"sha256:730f9441df8b08c9e85cee5dd4da25e0dffb68fae9c7006148900f3961dce888","size":"28385387","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":45.449,"end_s":46.224}],"by_node_s":{"node-1":0.775}},
    {"id":"workload:metrics/metrics","start_s":50.773,"end_s":53.773,"whole_seconds":true,"parent":"release:metrics/metrics","facts":{"grace period":"30 s","image":"127.0.0.1:5000/metrics:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.846,"pull":0.759,"start":1.395},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":50.772,"end_s":54.781,"causes_s":{"pull":0.76,"start":3.249}}]},
    {"id":"command:helm install metrics","start_s":50.891,"end_s":54.813,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:metrics/metrics","start_s":50.891,"end_s":54.813,"parent":"command:helm install metrics","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":50.773,"end_s":54.773,"whole_seconds":true},{"seen_in":"workloads","start_s":50.773,"end_s":53.773,"whole_seconds":true}]},
    {"id":"image:127.0.0.1:5000/metrics","start_s":51.623,"end_s":52.376,"parent":"workload:metrics/metrics","facts":{"digest":"sha256:0003e058a9a476f06abb0d17ab8ce73b01f1282f89993511c940fbf8fdc9f5b0","size":"23383883","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":51.619,"end_s":52.378}],"by_node_s":{"node-1":0.759}}]
  seen_in: ["containerd", "events", "helm", "helm-secrets", "kubeadm", "kubelet", "pods", "resources", "shell", "workloads"]
  components: {"containerd": {"version":"1.7.24~ds1","first_s":-0.044,"last_s":52.428,"nodes":1},
    "etcd": {"version":"3.5.16","first_s":11.645,"last_s":54.691,"nodes":1,"fresh":true,"settings":{"election-timeout":"1s"}},
    "kube-apiserver": {"version":"1.34.3","first_s":11.662,"last_s":54.691,"nodes":1,"fresh":true},
    "kube-controller-manager": {"first_s":12.587,"last_s":54.679,"nodes":1}, "kube-scheduler": {"first_s":14.473,"last_s":18.818,"nodes":1},
    "kubelet": {"version":"1.34.3","first_s":10.449,"last_s":54.781,"nodes":1,"restarts":[{"offset_s":17.154}]}}
  symptoms: [{"name":"election","component":"etcd","offset_s":12.671,"count":1}]
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"boot-02.tar.xz","id":"76b6f630c824"}
  started_at: "2026-12-26T11:13:34.774616Z"
  milestones: {"containerd.ready": 0.0, "kubelet.started": 9.943, "etcd.started": 10.908, "apiserver.started": 11.007, "etcd.leader_elected": 11.217,
    "etcd.serving": 11.218, "apiserver.serving": 13.167, "node.registered": 13.449, "service:default/kubernetes": 15.386, "service:kube-system/kube-dns": 16.518,
    "controller_manager.leading": 16.744, "crd:network.example.com/v1": 17.569, "scheduler.leading": 17.939, "node.ready": 26.217,
    "crd:certs.example.com/v1": 26.945, "service:certs/certs": 27.184, "service:store/store": 30.137, "service:queue/queue": 33.314, "service:api/api": 38.182,
    "crd:metrics.example.com/v1": 44.214, "crds.registered": 44.214, "service:metrics/metrics": 44.608, "services.allocated": 44.608}
  activities: [{"id":"command:kubeadm init","start_s":0.033,"end_s":17.079,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"phase:kubeadm/init","start_s":0.07,"end_s":0.07,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/preflight","start_s":0.07,"end_s":7.518,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"image:127.0.0.1:5000/kube-apiserver","start_s":0.14,"end_s":2.027,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:926561e958e9756798068570e11773db0ed1503f4734910be7f85169e132f4e4","size":"33333297","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-controller-manager","start_s":2.029,"end_s":3.589,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:a703962212726f3c4df1def3a6333e4a09c9a1cf943893a060035138f8589dee","size":"28471876","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-scheduler","start_s":3.59,"end_s":4.792,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:7559558fbc9472c5ba65b08c3a03e7e65ba052bbc336eab992fe22bdd7222601","size":"21867946","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-proxy","start_s":4.795,"end_s":5.812,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:55aa727c7757fc5c78491b2c8eb0a0425d183cc668b1a1ef4a73d93d649b5a74","size":"20305788","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/coredns","start_s":5.813,"end_s":6.851,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:5e191dec14625b7afcce6160e7dc5362beeb889b6e21dbef571683f51b0dba66","size":"21085319","tag":"v1.8.4"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/pause","start_s":6.852,"end_s":6.864,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:38b7f8f7d2a1c35601f5363d45424a5ee2716766ef074784fc2c7efdf6e158ab","size":"3376667","tag":"3.10.1"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/etcd","start_s":6.864,"end_s":7.517,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:5d31e0e853a2d6fa0fd66b6cfc12d9d0359742ff993f2db9c5c6cc7d4dd3fcea","size":"13654984","tag":"3.5.16-0"},"seen_in":"containerd"},
    {"id":"phase:kubeadm/certs","start_s":7.518,"end_s":8.818,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubeconfig","start_s":8.818,"end_s":9.597,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/etcd","start_s":9.597,"end_s":9.602,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/control-plane","start_s":9.602,"end_s":9.622,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-start","start_s":9.622,"end_s":9.638,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/wait-control-plane","start_s":9.638,"end_s":9.638,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-check","start_s":9.638,"end_s":10.65,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/control-plane-check","start_s":10.65,"end_s":15.697,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"resource:node/node-1","start_s":13.225,"end_s":25.225,"whole_seconds":true,"parent":null,"facts":{},"seen_in":"resources"},
    {"id":"phase:kubeadm/upload-config","start_s":15.697,"end_s":15.72,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet","start_s":15.72,"end_s":15.748,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/upload-certs","start_s":15.748,"end_s":15.749,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/mark-control-plane","start_s":15.749,"end_s":15.776,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/bootstrap-token","start_s":15.776,"end_s":16.066,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-finalize","start_s":16.066,"end_s":16.52,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"workload:kube-system/coredns","start_s":16.225,"end_s":27.225,"whole_seconds":true,"parent":null,"facts":{"grace period":"30 s","image":"127.0.0.1:5000/coredns:v1.8.4","probe's initial delay":"0 s","replicas":"2","requests":"cpu 100m, memory 70Mi","strategy":"RollingUpdate"},"causes_s":{"scheduling":10.0,"start":1.0},"probe_period_s":10.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":23.225,"end_s":27.858,"causes_s":{"pull":0.0,"start":4.632}}]},
    {"id":"workload:kube-system/kube-proxy","start_s":16.225,"end_s":24.225,"whole_seconds":true,"parent":null,"facts":{"grace period":"30 s","image":"127.0.0.1:5000/kube-proxy:v1.34.3","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":7.0,"volume":1.0},"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":23.225,"end_s":24.854,"causes_s":{"pull":0.0,"start":1.629}}]},
    {"id":"phase:kubeadm/addons","start_s":16.52,"end_s":17.072,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"command:kubectl -n kube-system patch ds kube-proxy","start_s":17.079,"end_s":17.289,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"workload:network/network","start_s":17.225,"end_s":26.225,"whole_seconds":true,"parent":"release:network/network","facts":{"grace period":"30 s","image":"127.0.0.1:5000/network:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":6.0,"volume":1.307,"pull":0.883,"start":0.81},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":23.226,"end_s":26.267,"causes_s":{"pull":0.883,"start":2.158}}]},
    {"id":"command:helm install network","start_s":17.289,"end_s":26.829,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:network/network","start_s":17.289,"end_s":26.829,"parent":"command:helm install network","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":17.225,"end_s":26.225,"whole_seconds":true},{"seen_in":"workloads","start_s":17.225,"end_s":26.225,"whole_seconds":true}]},
    {"id":"image:127.0.0.1:5000/network","start_s":24.537,"end_s":25.414,"parent":"workload:network/network","facts":{"digest":"sha256:e589e1b91ae6408273647c00f20b298fd41c56f9697ab8b670cf910b82814a10","size":"23383888","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":24.534,"end_s":25.415}],"by_node_s":{"node-1":0.881}},
    {"id":"workload:certs/certs","start_s":26.225,"end_s":29.225,"whole_seconds":true,"parent":"release:certs/certs","facts":{"grace period":"30 s","image":"127.0.0.1:5000/certs:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":1.0,"volume":0.543,"pull":0.495,"start":0.962},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":27.225,"end_s":29.826,"causes_s":{"pull":0.495,"start":2.106}}]},
    {"id":"command:helm install certs","start_s":26.832,"end_s":29.86,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:certs/certs","start_s":26.832,"end_s":29.86,"parent":"command:helm install certs","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":26.225,"end_s":29.225,"whole_seconds":true},{"seen_in":"workloads","start_s":26.225,"end_s":29.225,"whole_seconds":true}]},
    {"id":"image:127.0.0.1:5000/certs","start_s":27.77,"end_s":28.262,"parent":"workload:certs/certs","facts":{"digest":"sha256:72eaa1c959148788b065afc7658a1357d4111184e8f6ec35e808cc5d05a3c275","size":"18382385","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":27.769,"end_s":28.263}],"by_node_s":{"node-1":0.494}},
    {"id":"workload:store/store","start_s":29.225,"end_s":32.225,"whole_seconds":true,"parent":"release:store/store","facts":{"grace period":"30 s","image":"127.0.0.1:5000/store:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":1.331,"pull":0.923,"start":0.746},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":29.225,"end_s":32.838,"causes_s":{"pull":0.923,"start":2.69}}]},
    {"id":"command:helm install store","start_s":29.867,"end_s":32.866,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":29.867,"end_s":32.866,"parent":"command:helm install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":29.225,"end_s":32.225,"whole_seconds":true},{"seen_in":"workloads","start_s":29.225,"end_s":32.225,"whole_seconds":true}]},
    {"id":"image:127.0.0.1:5000/store","start_s":30.557,"end_s":31.478,"parent":"workload:store/store","facts":{"digest":"sha256:a010dc489d5bd945fb59af3a55ea07a73797824dcfbd3c7f45f66dd03ad9857c","size":"43665280","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":30.557,"end_s":31.479}],"by_node_s":{"node-1":0.922}},
    {"id":"command:helm install queue","start_s":32.871,"end_s":37.882,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:queue/queue","start_s":32.871,"end_s":37.882,"parent":"command:helm install queue","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":33.225,"end_s":37.225,"whole_seconds":true},{"seen_in":"workloads","start_s":33.225,"end_s":37.225,"whole_seconds":true}]},
    {"id":"workload:queue/queue","start_s":33.225,"end_s":37.225,"whole_seconds":true,"parent":"release:queue/queue","facts":{"grace period":"30 s","image":"127.0.0.1:5000/queue:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.603,"pull":1.223,"start":2.174},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":33.226,"end_s":35.855,"causes_s":{"pull":1.222,"start":1.407}}]},
    {"id":"image:127.0.0.1:5000/queue","start_s":33.83,"end_s":35.049,"parent":"workload:queue/queue","facts":{"digest":"sha256:e766b9821aae8b67fcbcf64b71314f53d800579c9d8239189fc3433240f60341","size":"43389946","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":33.829,"end_s":35.051}],"by_node_s":{"node-1":1.222}},
    {"id":"workload:api/api","start_s":37.225,"end_s":41.225,"whole_seconds":true,"parent":"release:api/api","facts":{"grace period":"30 s","image":"127.0.0.1:5000/api:1.0","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":1.0,"volume":0.613,"pull":0.749,"start":1.638},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":38.226,"end_s":39.973,"causes_s":{"pull":0.818,"start":0.929}}]},
    {"id":"workload:api/api-migrate","start_s":37.225,"end_s":43.225,"whole_seconds":true,"parent":"release:api/api","facts":{"grace period":"30 s","image":"127.0.0.1:5000/api:1.0","requests":"none"},"causes_s":{"scheduling":1.0,"volume":0.516,"pull":0.83,"start":3.654},"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":38.226,"end_s":39.973,"causes_s":{"pull":0.829,"start":0.918}}]},
    {"id":"command:helm install api","start_s":37.886,"end_s":44.057,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:api/api","start_s":37.886,"end_s":44.057,"parent":"command:helm install api","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":37.225,"end_s":43.225,"whole_seconds":true},{"seen_in":"workloads","start_s":37.225,"end_s":43.225,"whole_seconds":true}]},
    {"id":"image:127.0.0.1:5000/api","start_s":38.742,"end_s":39.57,"parent":"workload:api/api-migrate","facts":{"digest":"sha256:730f9441df8b08c9e85cee5dd4da25e0dffb68fae9c7006148900f3961dce888","size":"28385387","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":38.743,"end_s":39.572}],"by_node_s":{"node-1":0.829}},
    {"id":"command:helm install metrics","start_s":44.061,"end_s":49.121,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:metrics/metrics","start_s":44.061,"end_s":49.121,"parent":"command:helm install metrics","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":44.225,"end_s":48.225,"whole_seconds":true},{"seen_in":"workloads","start_s":44.225,"end_s":48.225,"whole_seconds":true}]},
    {"id":"workload:metrics/metrics","start_s":44.225,"end_s":48.225,"whole_seconds":true,"parent":"release:metrics/metrics","facts":{"grace period":"30 s","image":"127.0.0.1:5000/metrics:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.87,"pull":0.649,"start":2.481},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":44.225,"end_s":46.004,"causes_s":{"pull":0.649,"start":1.13}}]},
    {"id":"image:127.0.0.1:5000/metrics","start_s":45.096,"end_s":45.743,"parent":"workload:metrics/metrics","facts":{"digest":"sha256:0003e058a9a476f06abb0d17ab8ce73b01f1282f89993511c940fbf8fdc9f5b0","size":"23383883","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":45.096,"end_s":45.744}],"by_node_s":{"node-1":0.648}}]
  seen_in: ["containerd", "events", "helm", "helm-secrets", "kubeadm", "kubelet", "pods", "resources", "shell", "workloads"]
  components: {"containerd": {"version":"1.7.24~ds1","first_s":-0.034,"last_s":45.859,"nodes":1},
    "etcd": {"version":"3.5.16","first_s":10.908,"last_s":22.22,"nodes":1,"fresh":true,"settings":{"election-timeout":"1s"}},
    "kube-apiserver": {"version":"1.34.3","first_s":11.007,"last_s":44.608,"nodes":1,"fresh":true},
    "kube-controller-manager": {"first_s":11.701,"last_s":27.88,"nodes":1}, "kube-scheduler": {"first_s":13.312,"last_s":17.939,"nodes":1},
    "kubelet": {"version":"1.34.3","first_s":9.943,"last_s":46.004,"nodes":1,"restarts":[{"offset_s":16.27}]}}
  symptoms: [{"name":"election","component":"etcd","offset_s":11.217,"count":1}]
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"boot-03.tar.xz","id":"10448745164c"}
  started_at: "2026-12-26T11:14:26.446506Z"
  milestones: {"containerd.ready": 0.0, "kubelet.started": 12.329, "etcd.started": 14.459, "apiserver.started": 14.852, "etcd.leader_elected": 15.105,
    "etcd.serving": 15.108, "apiserver.serving": 19.07, "node.registered": 19.37, "service:default/kubernetes": 21.172, "controller_manager.leading": 21.628,
    "service:kube-system/kube-dns": 21.973, "crd:network.example.com/v1": 22.796, "scheduler.leading": 23.72, "node.ready": 29.891,
    "crd:certs.example.com/v1": 30.675, "service:certs/certs": 31.465, "service:store/store": 34.825, "service:queue/queue": 38.738, "service:api/api": 44.93,
    "crd:metrics.example.com/v1": 51.594, "crds.registered": 51.594, "service:metrics/metrics": 51.836, "services.allocated": 51.836}
  activities: [{"id":"command:kubeadm init","start_s":0.006,"end_s":22.56,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"phase:kubeadm/init","start_s":0.051,"end_s":0.051,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/preflight","start_s":0.051,"end_s":9.141,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"image:127.0.0.1:5000/kube-apiserver","start_s":0.134,"end_s":2.313,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:926561e958e9756798068570e11773db0ed1503f4734910be7f85169e132f4e4","size":"33333297","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-controller-manager","start_s":2.316,"end_s":4.123,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:a703962212726f3c4df1def3a6333e4a09c9a1cf943893a060035138f8589dee","size":"28471876","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-scheduler","start_s":4.124,"end_s":5.591,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:7559558fbc9472c5ba65b08c3a03e7e65ba052bbc336eab992fe22bdd7222601","size":"21867946","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-proxy","start_s":5.592,"end_s":7.026,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:55aa727c7757fc5c78491b2c8eb0a0425d183cc668b1a1ef4a73d93d649b5a74","size":"20305788","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/coredns","start_s":7.027,"end_s":8.274,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:5e191dec14625b7afcce6160e7dc5362beeb889b6e21dbef571683f51b0dba66","size":"21085319","tag":"v1.8.4"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/pause","start_s":8.277,"end_s":8.309,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:38b7f8f7d2a1c35601f5363d45424a5ee2716766ef074784fc2c7efdf6e158ab","size":"3376667","tag":"3.10.1"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/etcd","start_s":8.312,"end_s":9.139,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:5d31e0e853a2d6fa0fd66b6cfc12d9d0359742ff993f2db9c5c6cc7d4dd3fcea","size":"13654984","tag":"3.5.16-0"},"seen_in":"containerd"},
    {"id":"phase:kubeadm/certs","start_s":9.141,"end_s":10.864,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubeconfig","start_s":10.864,"end_s":11.583,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/etcd","start_s":11.583,"end_s":11.595,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/control-plane","start_s":11.595,"end_s":11.619,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-start","start_s":11.619,"end_s":11.641,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/wait-control-plane","start_s":11.641,"end_s":11.641,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-check","start_s":11.641,"end_s":13.141,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/control-plane-check","start_s":13.141,"end_s":21.156,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"resource:node/node-1","start_s":18.553,"end_s":29.553,"whole_seconds":true,"parent":null,"facts":{},"seen_in":"resources"},
    {"id":"phase:kubeadm/upload-config","start_s":21.156,"end_s":21.178,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet","start_s":21.178,"end_s":21.193,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/upload-certs","start_s":21.193,"end_s":21.193,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/mark-control-plane","start_s":21.193,"end_s":21.207,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/bootstrap-token","start_s":21.207,"end_s":21.552,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-finalize","start_s":21.552,"end_s":21.974,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"workload:kube-system/coredns","start_s":21.553,"end_s":35.553,"whole_seconds":true,"parent":null,"facts":{"grace period":"30 s","image":"127.0.0.1:5000/coredns:v1.8.4","probe's initial delay":"0 s","replicas":"2","requests":"cpu 100m, memory 70Mi","strategy":"RollingUpdate"},"causes_s":{"scheduling":8.0,"volume":1.0,"start":5.0},"probe_period_s":10.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":27.553,"end_s":31.261,"causes_s":{"pull":0.0,"start":3.708}}]},
    {"id":"workload:kube-system/kube-proxy","start_s":21.553,"end_s":28.553,"whole_seconds":true,"parent":null,"facts":{"grace period":"30 s","image":"127.0.0.1:5000/kube-proxy:v1.34.3","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":5.0,"volume":1.0,"start":1.0},"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":26.554,"end_s":29.189,"causes_s":{"pull":0.0,"start":2.635}}]},
    {"id":"phase:kubeadm/addons","start_s":21.974,"end_s":22.553,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"workload:network/network","start_s":22.553,"end_s":29.553,"whole_seconds":true,"parent":"release:network/network","facts":{"grace period":"30 s","image":"127.0.0.1:5000/network:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":5.0,"volume":0.546,"pull":0.774,"start":0.68},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":26.553,"end_s":29.152,"causes_s":{"pull":0.775,"start":1.824}}]},
    {"id":"command:kubectl -n kube-system patch ds kube-proxy","start_s":22.56,"end_s":22.685,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"command:helm install network","start_s":22.685,"end_s":30.211,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:network/network","start_s":22.685,"end_s":30.211,"parent":"command:helm install network","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":22.553,"end_s":29.553,"whole_seconds":true},{"seen_in":"workloads","start_s":22.553,"end_s":29.553,"whole_seconds":true}]},
    {"id":"image:127.0.0.1:5000/network","start_s":28.101,"end_s":28.872,"parent":"workload:network/network","facts":{"digest":"sha256:e589e1b91ae6408273647c00f20b298fd41c56f9697ab8b670cf910b82814a10","size":"23383888","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":28.1,"end_s":28.874}],"by_node_s":{"node-1":0.774}},
    {"id":"command:helm install certs","start_s":30.221,"end_s":34.302,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:certs/certs","start_s":30.221,"end_s":34.302,"parent":"command:helm install certs","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":30.553,"end_s":33.553,"whole_seconds":true},{"seen_in":"workloads","start_s":30.553,"end_s":33.553,"whole_seconds":true}]},
    {"id":"workload:certs/certs","start_s":30.553,"end_s":33.553,"whole_seconds":true,"parent":"release:certs/certs","facts":{"grace period":"30 s","image":"127.0.0.1:5000/certs:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":1.407,"pull":0.656,"start":0.937},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":30.554,"end_s":33.246,"causes_s":{"pull":0.656,"start":2.036}}]},
    {"id":"image:127.0.0.1:5000/certs","start_s":31.962,"end_s":32.608,"parent":"workload:certs/certs","facts":{"digest":"sha256:72eaa1c959148788b065afc7658a1357d4111184e8f6ec35e808cc5d05a3c275","size":"18382385","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":31.961,"end_s":32.617}],"by_node_s":{"node-1":0.656}},
    {"id":"command:helm install store","start_s":34.302,"end_s":38.275,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":34.302,"end_s":38.275,"parent":"command:helm install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":34.553,"end_s":37.553,"whole_seconds":true},{"seen_in":"workloads","start_s":34.553,"end_s":37.553,"whole_seconds":true}]},
    {"id":"workload:store/store","start_s":34.553,"end_s":37.553,"whole_seconds":true,"parent":"release:store/store","facts":{"grace period":"30 s","image":"127.0.0.1:5000/store:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.704,"pull":0.921,"start":1.375},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":34.554,"end_s":38.25,"causes_s":{"pull":0.921,"start":2.775}}]},
    {"id":"image:127.0.0.1:5000/store","start_s":35.259,"end_s":36.178,"parent":"workload:store/store","facts":{"digest":"sha256:a010dc489d5bd945fb59af3a55ea07a73797824dcfbd3c7f45f66dd03ad9857c","size":"43665280","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":35.258,"end_s":36.179}],"by_node_s":{"node-1":0.921}},
    {"id":"command:helm install queue","start_s":38.281,"end_s":44.39,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:queue/queue","start_s":38.281,"end_s":44.39,"parent":"command:helm install queue","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":38.553,"end_s":43.553,"whole_seconds":true},{"seen_in":"workloads","start_s":38.553,"end_s":43.553,"whole_seconds":true}]},
    {"id":"workload:queue/queue","start_s":38.553,"end_s":43.553,"whole_seconds":true,"parent":"release:queue/queue","facts":{"grace period":"30 s","image":"127.0.0.1:5000/queue:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.728,"pull":1.272,"start":3.0},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":38.553,"end_s":44.298,"causes_s":{"pull":1.272,"start":4.473}}]},
    {"id":"image:127.0.0.1:5000/queue","start_s":39.277,"end_s":40.547,"parent":"workload:queue/queue","facts":{"digest":"sha256:e766b9821aae8b67fcbcf64b71314f53d800579c9d8239189fc3433240f60341","size":"43389946","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":39.277,"end_s":40.548}],"by_node_s":{"node-1":1.271}},
    {"id":"command:helm install api","start_s":44.39,"end_s":51.506,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:api/api","start_s":44.39,"end_s":51.506,"parent":"command:helm install api","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":44.553,"end_s":50.553,"whole_seconds":true},{"seen_in":"workloads","start_s":44.553,"end_s":50.553,"whole_seconds":true}]},
    {"id":"workload:api/api","start_s":44.553,"end_s":49.553,"whole_seconds":true,"parent":"release:api/api","facts":{"grace period":"30 s","image":"127.0.0.1:5000/api:1.0","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":2.0,"pull":0.088,"start":2.912},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":44.553,"end_s":48.451,"causes_s":{"pull":0.324,"start":3.574}}]},
    {"id":"workload:api/api-migrate","start_s":44.553,"end_s":50.553,"whole_seconds":true,"parent":"release:api/api","facts":{"grace period":"30 s","image":"127.0.0.1:5000/api:1.0","requests":"none"},"causes_s":{"scheduling":0.0,"volume":1.914,"pull":0.84,"start":3.246},"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":44.553,"end_s":50.386,"causes_s":{"pull":0.84,"start":4.993}}]},
    {"id":"image:127.0.0.1:5000/api","start_s":46.469,"end_s":47.306,"parent":"workload:api/api","facts":{"digest":"sha256:730f9441df8b08c9e85cee5dd4da25e0dffb68fae9c7006148900f3961dce888","size":"28385387","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":46.469,"end_s":47.308}],"by_node_s":{"node-1":0.839}},
    {"id":"command:helm install metrics","start_s":51.509,"end_s":56.554,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:metrics/metrics","start_s":51.509,"end_s":56.554,"parent":"command:helm install metrics","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":51.553,"end_s":55.553,"whole_seconds":true},{"seen_in":"workloads","start_s":51.553,"end_s":55.553,"whole_seconds":true}]},
    {"id":"workload:metrics/metrics","start_s":51.553,"end_s":55.553,"whole_seconds":true,"parent":"release:metrics/metrics","facts":{"grace period":"30 s","image":"127.0.0.1:5000/metrics:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.727,"pull":0.705,"start":2.568},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":51.553,"end_s":56.454,"causes_s":{"pull":0.705,"start":4.196}}]},
    {"id":"image:127.0.0.1:5000/metrics","start_s":52.282,"end_s":52.983,"parent":"workload:metrics/metrics","facts":{"digest":"sha256:0003e058a9a476f06abb0d17ab8ce73b01f1282f89993511c940fbf8fdc9f5b0","size":"23383883","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":52.281,"end_s":52.985}],"by_node_s":{"node-1":0.704}}]
  seen_in: ["containerd", "events", "helm", "helm-secrets", "kubeadm", "kubelet", "pods", "resources", "shell", "workloads"]
  components: {"containerd": {"version":"1.7.24~ds1","first_s":-0.028,"last_s":53.094,"nodes":1},
    "etcd": {"version":"3.5.16","first_s":14.459,"last_s":56.875,"nodes":1,"fresh":true,"settings":{"election-timeout":"1s"}},
    "kube-apiserver": {"version":"1.34.3","first_s":14.852,"last_s":56.875,"nodes":1,"fresh":true},
    "kube-controller-manager": {"first_s":16.331,"last_s":56.762,"nodes":1}, "kube-scheduler": {"first_s":19.293,"last_s":23.72,"nodes":1},
    "kubelet": {"version":"1.34.3","first_s":12.329,"last_s":56.454,"nodes":1,"restarts":[{"offset_s":21.751}]}}
  symptoms: [{"name":"election","component":"etcd","offset_s":15.104,"count":1}]
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"boot-04.tar.xz","id":"2c7846e33b8f"}
  started_at: "2026-12-26T11:15:26.399024Z"
  milestones: {"containerd.ready": 0.0, "kubelet.started": 12.741, "etcd.started": 13.983, "apiserver.started": 13.992, "etcd.leader_elected": 14.216,
    "etcd.serving": 14.224, "apiserver.serving": 16.89, "node.registered": 17.185, "service:default/kubernetes": 18.933, "controller_manager.leading": 19.629,
    "service:kube-system/kube-dns": 19.855, "crd:network.example.com/v1": 20.785, "scheduler.leading": 21.459, "node.ready": 28.176,
    "crd:certs.example.com/v1": 29.14, "service:certs/certs": 29.404, "service:store/store": 33.35, "service:queue/queue": 37.34, "service:api/api": 43.858,
    "crd:metrics.example.com/v1": 52.63, "crds.registered": 52.63, "service:metrics/metrics": 52.88, "services.allocated": 52.88}
  activities: [{"id":"command:kubeadm init","start_s":0.008,"end_s":20.433,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"phase:kubeadm/init","start_s":0.289,"end_s":0.29,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/preflight","start_s":0.29,"end_s":10.352,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"image:127.0.0.1:5000/kube-apiserver","start_s":0.559,"end_s":3.603,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:926561e958e9756798068570e11773db0ed1503f4734910be7f85169e132f4e4","size":"33333297","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-controller-manager","start_s":3.616,"end_s":6.178,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:a703962212726f3c4df1def3a6333e4a09c9a1cf943893a060035138f8589dee","size":"28471876","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-scheduler","start_s":6.179,"end_s":7.334,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:7559558fbc9472c5ba65b08c3a03e7e65ba052bbc336eab992fe22bdd7222601","size":"21867946","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-proxy","start_s":7.334,"end_s":8.404,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:55aa727c7757fc5c78491b2c8eb0a0425d183cc668b1a1ef4a73d93d649b5a74","size":"20305788","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/coredns","start_s":8.405,"end_s":9.571,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:5e191dec14625b7afcce6160e7dc5362beeb889b6e21dbef571683f51b0dba66","size":"21085319","tag":"v1.8.4"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/pause","start_s":9.572,"end_s":9.588,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:38b7f8f7d2a1c35601f5363d45424a5ee2716766ef074784fc2c7efdf6e158ab","size":"3376667","tag":"3.10.1"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/etcd","start_s":9.589,"end_s":10.351,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:5d31e0e853a2d6fa0fd66b6cfc12d9d0359742ff993f2db9c5c6cc7d4dd3fcea","size":"13654984","tag":"3.5.16-0"},"seen_in":"containerd"},
    {"id":"phase:kubeadm/certs","start_s":10.352,"end_s":11.989,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubeconfig","start_s":11.989,"end_s":12.467,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/etcd","start_s":12.467,"end_s":12.477,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/control-plane","start_s":12.477,"end_s":12.491,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-start","start_s":12.491,"end_s":12.505,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/wait-control-plane","start_s":12.505,"end_s":12.505,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-check","start_s":12.505,"end_s":13.01,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/control-plane-check","start_s":13.01,"end_s":19.029,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"resource:node/node-1","start_s":16.601,"end_s":27.601,"whole_seconds":true,"parent":null,"facts":{},"seen_in":"resources"},
    {"id":"phase:kubeadm/upload-config","start_s":19.029,"end_s":19.045,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet","start_s":19.045,"end_s":19.06,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/upload-certs","start_s":19.06,"end_s":19.06,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/mark-control-plane","start_s":19.06,"end_s":19.072,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/bootstrap-token","start_s":19.072,"end_s":19.42,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-finalize","start_s":19.42,"end_s":19.857,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"workload:kube-system/coredns","start_s":19.601,"end_s":34.601,"whole_seconds":true,"parent":null,"facts":{"grace period":"30 s","image":"127.0.0.1:5000/coredns:v1.8.4","probe's initial delay":"0 s","replicas":"2","requests":"cpu 100m, memory 70Mi","strategy":"RollingUpdate"},"causes_s":{"scheduling":8.0,"volume":1.0,"start":6.0},"probe_period_s":10.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":25.601,"end_s":29.051,"causes_s":{"pull":0.0,"start":3.45}}]},
    {"id":"workload:kube-system/kube-proxy","start_s":19.601,"end_s":26.601,"whole_seconds":true,"parent":"command:helm install network","facts":{"grace period":"30 s","image":"127.0.0.1:5000/kube-proxy:v1.34.3","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":6.0,"start":1.0},"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":25.601,"end_s":26.968,"causes_s":{"pull":0.0,"start":1.367}}]},
    {"id":"phase:kubeadm/addons","start_s":19.857,"end_s":20.426,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"command:kubectl -n kube-system patch ds kube-proxy","start_s":20.433,"end_s":20.593,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"command:helm install network","start_s":20.593,"end_s":28.992,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:network/network","start_s":20.593,"end_s":28.992,"parent":"command:helm install network","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":20.601,"end_s":28.601,"whole_seconds":true},{"seen_in":"workloads","start_s":20.601,"end_s":28.601,"whole_seconds":true}]},
    {"id":"workload:network/network","start_s":20.601,"end_s":28.601,"whole_seconds":true,"parent":"release:network/network","facts":{"grace period":"30 s","image":"127.0.0.1:5000/network:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":5.0,"volume":0.981,"pull":0.698,"start":1.321},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":25.601,"end_s":28.208,"causes_s":{"pull":0.698,"start":1.909}}]},
    {"id":"image:127.0.0.1:5000/network","start_s":26.585,"end_s":27.279,"parent":"workload:network/network","facts":{"digest":"sha256:e589e1b91ae6408273647c00f20b298fd41c56f9697ab8b670cf910b82814a10","size":"23383888","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":26.582,"end_s":27.28}],"by_node_s":{"node-1":0.698}},
    {"id":"workload:certs/certs","start_s":28.601,"end_s":32.601,"whole_seconds":true,"parent":"release:certs/certs","facts":{"grace period":"30 s","image":"127.0.0.1:5000/certs:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":1.0,"pull":0.5,"start":2.5},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":28.601,"end_s":32.718,"causes_s":{"pull":0.5,"start":3.617}}]},
    {"id":"command:helm install certs","start_s":29.002,"end_s":33.011,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:certs/certs","start_s":29.002,"end_s":33.011,"parent":"command:helm install certs","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":28.601,"end_s":32.601,"whole_seconds":true},{"seen_in":"workloads","start_s":28.601,"end_s":32.601,"whole_seconds":true}]},
    {"id":"image:127.0.0.1:5000/certs","start_s":29.843,"end_s":30.339,"parent":"workload:certs/certs","facts":{"digest":"sha256:72eaa1c959148788b065afc7658a1357d4111184e8f6ec35e808cc5d05a3c275","size":"18382385","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":29.84,"end_s":30.34}],"by_node_s":{"node-1":0.5}},
    {"id":"workload:store/store","start_s":32.601,"end_s":36.601,"whole_seconds":true,"parent":"release:store/store","facts":{"grace period":"30 s","image":"127.0.0.1:5000/store:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":1.21,"pull":0.979,"start":1.811},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":32.601,"end_s":34.998,"causes_s":{"pull":0.978,"start":1.419}}]},
    {"id":"command:helm install store","start_s":33.015,"end_s":37.022,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":33.015,"end_s":37.022,"parent":"command:helm install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":32.601,"end_s":36.601,"whole_seconds":true},{"seen_in":"workloads","start_s":32.601,"end_s":36.601,"whole_seconds":true}]},
    {"id":"image:127.0.0.1:5000/store","start_s":33.812,"end_s":34.789,"parent":"workload:store/store","facts":{"digest":"sha256:a010dc489d5bd945fb59af3a55ea07a73797824dcfbd3c7f45f66dd03ad9857c","size":"43665280","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":33.812,"end_s":34.79}],"by_node_s":{"node-1":0.978}},
    {"id":"workload:queue/queue","start_s":36.601,"end_s":42.601,"whole_seconds":true,"parent":"release:queue/queue","facts":{"grace period":"30 s","image":"127.0.0.1:5000/queue:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":1.21,"pull":1.401,"start":3.389},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":36.601,"end_s":43.028,"causes_s":{"pull":1.402,"start":5.025}}]},
    {"id":"command:helm install queue","start_s":37.025,"end_s":43.082,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:queue/queue","start_s":37.025,"end_s":43.082,"parent":"command:helm install queue","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":36.601,"end_s":42.601,"whole_seconds":true},{"seen_in":"workloads","start_s":36.601,"end_s":42.601,"whole_seconds":true}]},
    {"id":"image:127.0.0.1:5000/queue","start_s":37.812,"end_s":39.209,"parent":"workload:queue/queue","facts":{"digest":"sha256:e766b9821aae8b67fcbcf64b71314f53d800579c9d8239189fc3433240f60341","size":"43389946","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":37.811,"end_s":39.212}],"by_node_s":{"node-1":1.401}},
    {"id":"command:helm install api","start_s":43.088,"end_s":52.486,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:api/api","start_s":43.088,"end_s":52.486,"parent":"command:helm install api","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":43.601,"end_s":51.601,"whole_seconds":true},{"seen_in":"workloads","start_s":43.601,"end_s":51.601,"whole_seconds":true}]},
    {"id":"workload:api/api","start_s":43.601,"end_s":50.601,"whole_seconds":true,"parent":"release:api/api","facts":{"grace period":"30 s","image":"127.0.0.1:5000/api:1.0","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":2.121,"pull":1.297,"start":3.582},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":43.601,"end_s":51.314,"causes_s":{"pull":1.259,"start":6.454}}]},
    {"id":"workload:api/api-migrate","start_s":43.601,"end_s":51.601,"whole_seconds":true,"parent":"release:api/api","facts":{"grace period":"30 s","image":"127.0.0.1:5000/api:1.0","requests":"none"},"causes_s":{"scheduling":0.0,"volume":1.902,"pull":1.44,"start":4.658},"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":43.601,"end_s":48.326,"causes_s":{"pull":1.441,"start":3.284}}]},
    {"id":"image:127.0.0.1:5000/api","start_s":45.524,"end_s":46.925,"parent":"workload:api/api-migrate","facts":{"digest":"sha256:730f9441df8b08c9e85cee5dd4da25e0dffb68fae9c7006148900f3961dce888","size":"28385387","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":45.503,"end_s":46.943}],"by_node_s":{"node-1":1.44}},
    {"id":"command:helm install metrics","start_s":52.489,"end_s":56.399,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:metrics/metrics","start_s":52.489,"end_s":56.399,"parent":"command:helm install metrics","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":52.601,"end_s":55.601,"whole_seconds":true},{"seen_in":"workloads","start_s":52.601,"end_s":55.601,"whole_seconds":true}]},
    {"id":"workload:metrics/metrics","start_s":52.601,"end_s":55.601,"whole_seconds":true,"parent":"release:metrics/metrics","facts":{"grace period":"30 s","image":"127.0.0.1:5000/metrics:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.735,"pull":0.66,"start":1.605},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":52.601,"end_s":56.355,"causes_s":{"pull":0.659,"start":3.095}}]},
    {"id":"image:127.0.0.1:5000/metrics","start_s":53.339,"end_s":53.995,"parent":"workload:metrics/metrics","facts":{"digest":"sha256:0003e058a9a476f06abb0d17ab8ce73b01f1282f89993511c940fbf8fdc9f5b0","size":"23383883","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":53.337,"end_s":53.996}],"by_node_s":{"node-1":0.659}}]
  seen_in: ["containerd", "events", "helm", "helm-secrets", "kubeadm", "kubelet", "pods", "resources", "shell", "workloads"]
  components: {"containerd": {"version":"1.7.24~ds1","first_s":-0.157,"last_s":54.052,"nodes":1},
    "etcd": {"version":"3.5.16","first_s":13.983,"last_s":55.948,"nodes":1,"fresh":true,"settings":{"election-timeout":"1s"}},
    "kube-apiserver": {"version":"1.34.3","first_s":13.992,"last_s":55.948,"nodes":1,"fresh":true},
    "kube-controller-manager": {"first_s":15.701,"last_s":55.924,"nodes":1}, "kube-scheduler": {"first_s":17.135,"last_s":21.459,"nodes":1},
    "kubelet": {"version":"1.34.3","first_s":12.741,"last_s":56.355,"nodes":1,"restarts":[{"offset_s":19.601}]}}
  symptoms: [{"name":"election","component":"etcd","offset_s":14.216,"count":1}]
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"boot-05.tar.xz","id":"6ef8e4a1965f"}
  started_at: "2026-12-26T11:16:25.12984Z"
  milestones: {"containerd.ready": 0.0, "kubelet.started": 11.606, "etcd.started": 13.063, "apiserver.started": 13.327, "etcd.leader_elected": 13.567,
    "etcd.serving": 13.573, "apiserver.serving": 15.16, "node.registered": 15.499, "service:default/kubernetes": 17.106, "service:kube-system/kube-dns": 18.047,
    "crd:network.example.com/v1": 18.888, "controller_manager.leading": 18.905, "scheduler.leading": 19.488, "node.ready": 27.876,
    "crd:certs.example.com/v1": 28.408, "service:certs/certs": 28.788, "service:store/store": 32.635, "service:queue/queue": 37.79, "service:api/api": 46.007,
    "crd:metrics.example.com/v1": 52.954, "crds.registered": 52.954, "service:metrics/metrics": 53.433, "services.allocated": 53.433}
  activities: [{"id":"command:kubeadm init","start_s":0.016,"end_s":18.618,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"phase:kubeadm/init","start_s":0.062,"end_s":0.063,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/preflight","start_s":0.063,"end_s":9.654,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"image:127.0.0.1:5000/kube-apiserver","start_s":0.131,"end_s":2.106,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:926561e958e9756798068570e11773db0ed1503f4734910be7f85169e132f4e4","size":"33333297","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-controller-manager","start_s":2.107,"end_s":3.907,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:a703962212726f3c4df1def3a6333e4a09c9a1cf943893a060035138f8589dee","size":"28471876","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-scheduler","start_s":3.908,"end_s":5.566,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:7559558fbc9472c5ba65b08c3a03e7e65ba052bbc336eab992fe22bdd7222601","size":"21867946","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-proxy","start_s":5.567,"end_s":7.064,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:55aa727c7757fc5c78491b2c8eb0a0425d183cc668b1a1ef4a73d93d649b5a74","size":"20305788","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/coredns","start_s":7.067,"end_s":8.441,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:5e191dec14625b7afcce6160e7dc5362beeb889b6e21dbef571683f51b0dba66","size":"21085319","tag":"v1.8.4"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/pause","start_s":8.443,"end_s":8.575,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:38b7f8f7d2a1c35601f5363d45424a5ee2716766ef074784fc2c7efdf6e158ab","size":"3376667","tag":"3.10.1"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/etcd","start_s":8.576,"end_s":9.649,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:5d31e0e853a2d6fa0fd66b6cfc12d9d0359742ff993f2db9c5c6cc7d4dd3fcea","size":"13654984","tag":"3.5.16-0"},"seen_in":"containerd"},
    {"id":"phase:kubeadm/certs","start_s":9.654,"end_s":10.524,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubeconfig","start_s":10.524,"end_s":11.142,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/etcd","start_s":11.142,"end_s":11.15,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/control-plane","start_s":11.15,"end_s":11.182,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-start","start_s":11.182,"end_s":11.196,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/wait-control-plane","start_s":11.196,"end_s":11.196,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-check","start_s":11.196,"end_s":12.203,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/control-plane-check","start_s":12.203,"end_s":17.223,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"resource:node/node-1","start_s":14.87,"end_s":27.87,"whole_seconds":true,"parent":null,"facts":{},"seen_in":"resources"},
    {"id":"phase:kubeadm/upload-config","start_s":17.223,"end_s":17.238,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet","start_s":17.238,"end_s":17.255,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/upload-certs","start_s":17.255,"end_s":17.255,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/mark-control-plane","start_s":17.255,"end_s":17.27,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/bootstrap-token","start_s":17.27,"end_s":17.61,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-finalize","start_s":17.61,"end_s":18.048,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"workload:kube-system/coredns","start_s":17.87,"end_s":38.87,"whole_seconds":true,"parent":null,"facts":{"grace period":"30 s","image":"127.0.0.1:5000/coredns:v1.8.4","probe's initial delay":"0 s","replicas":"2","requests":"cpu 100m, memory 70Mi","strategy":"RollingUpdate"},"causes_s":{"scheduling":10.0,"start":11.0},"probe_period_s":10.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":24.87,"end_s":29.91,"causes_s":{"pull":0.0,"start":5.04}}]},
    {"id":"workload:kube-system/kube-proxy","start_s":17.87,"end_s":25.87,"whole_seconds":true,"parent":"command:helm install network","facts":{"grace period":"30 s","image":"127.0.0.1:5000/kube-proxy:v1.34.3","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":7.0,"volume":1.0},"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":24.87,"end_s":26.385,"causes_s":{"pull":0.0,"start":1.515}}]},
    {"id":"phase:kubeadm/addons","start_s":18.048,"end_s":18.613,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"command:kubectl -n kube-system patch ds kube-proxy","start_s":18.618,"end_s":18.738,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"command:helm install network","start_s":18.738,"end_s":28.203,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:network/network","start_s":18.738,"end_s":28.203,"parent":"command:helm install network","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":18.87,"end_s":27.87,"whole_seconds":true},{"seen_in":"workloads","start_s":18.87,"end_s":27.87,"whole_seconds":true}]},
    {"id":"workload:network/network","start_s":18.87,"end_s":27.87,"whole_seconds":true,"parent":"release:network/network","facts":{"grace period":"30 s","image":"127.0.0.1:5000/network:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":6.0,"volume":1.0,"pull":0.811,"start":1.189},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":24.87,"end_s":27.207,"causes_s":{"pull":0.811,"start":1.526}}]},
    {"id":"image:127.0.0.1:5000/network","start_s":25.958,"end_s":26.764,"parent":"workload:network/network","facts":{"digest":"sha256:e589e1b91ae6408273647c00f20b298fd41c56f9697ab8b670cf910b82814a10","size":"23383888","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":25.956,"end_s":26.766}],"by_node_s":{"node-1":0.81}},
    {"id":"workload:certs/certs","start_s":27.87,"end_s":31.87,"whole_seconds":true,"parent":"release:certs/certs","facts":{"grace period":"30 s","image":"127.0.0.1:5000/certs:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":1.467,"pull":0.533,"start":2.0},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":27.87,"end_s":31.373,"causes_s":{"pull":0.533,"start":2.97}}]},
    {"id":"command:helm install certs","start_s":28.209,"end_s":32.274,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:certs/certs","start_s":28.209,"end_s":32.274,"parent":"command:helm install certs","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":27.87,"end_s":31.87,"whole_seconds":true},{"seen_in":"workloads","start_s":27.87,"end_s":31.87,"whole_seconds":true}]},
    {"id":"image:127.0.0.1:5000/certs","start_s":29.27,"end_s":29.801,"parent":"workload:certs/certs","facts":{"digest":"sha256:72eaa1c959148788b065afc7658a1357d4111184e8f6ec35e808cc5d05a3c275","size":"18382385","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":29.27,"end_s":29.803}],"by_node_s":{"node-1":0.533}},
    {"id":"workload:store/store","start_s":31.87,"end_s":35.87,"whole_seconds":true,"parent":"release:store/store","facts":{"grace period":"30 s","image":"127.0.0.1:5000/store:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":1.318,"pull":1.062,"start":1.62},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":31.87,"end_s":36.276,"causes_s":{"pull":1.062,"start":3.344}}]},
    {"id":"command:helm install store","start_s":32.276,"end_s":36.376,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":32.276,"end_s":36.376,"parent":"command:helm install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":31.87,"end_s":35.87,"whole_seconds":true},{"seen_in":"workloads","start_s":31.87,"end_s":35.87,"whole_seconds":true}]},
    {"id":"image:127.0.0.1:5000/store","start_s":33.19,"end_s":34.248,"parent":"workload:store/store","facts":{"digest":"sha256:a010dc489d5bd945fb59af3a55ea07a73797824dcfbd3c7f45f66dd03ad9857c","size":"43665280","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":33.189,"end_s":34.25}],"by_node_s":{"node-1":1.061}},
    {"id":"command:helm install queue","start_s":36.412,"end_s":45.43,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:queue/queue","start_s":36.412,"end_s":45.43,"parent":"command:helm install queue","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":36.87,"end_s":44.87,"whole_seconds":true},{"seen_in":"workloads","start_s":36.87,"end_s":44.87,"whole_seconds":true}]},
    {"id":"workload:queue/queue","start_s":36.87,"end_s":44.87,"whole_seconds":true,"parent":"release:queue/queue","facts":{"grace period":"30 s","image":"127.0.0.1:5000/queue:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":1.0,"volume":0.757,"pull":1.858,"start":4.385},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":37.87,"end_s":45.384,"causes_s":{"pull":1.858,"start":5.656}}]},
    {"id":"image:127.0.0.1:5000/queue","start_s":38.632,"end_s":40.482,"parent":"workload:queue/queue","facts":{"digest":"sha256:e766b9821aae8b67fcbcf64b71314f53d800579c9d8239189fc3433240f60341","size":"43389946","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":38.628,"end_s":40.486}],"by_node_s":{"node-1":1.858}},
    {"id":"command:helm install api","start_s":45.437,"end_s":52.818,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:api/api","start_s":45.437,"end_s":52.818,"parent":"command:helm install api","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":45.87,"end_s":51.87,"whole_seconds":true},{"seen_in":"workloads","start_s":45.87,"end_s":51.87,"whole_seconds":true}]},
    {"id":"workload:api/api","start_s":45.87,"end_s":49.87,"whole_seconds":true,"parent":"release:api/api","facts":{"grace period":"30 s","image":"127.0.0.1:5000/api:1.0","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.653,"pull":0.975,"start":2.372},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":45.87,"end_s":48.65,"causes_s":{"pull":0.885,"start":1.895}}]},
    {"id":"workload:api/api-migrate","start_s":45.87,"end_s":51.87,"whole_seconds":true,"parent":"release:api/api","facts":{"grace period":"30 s","image":"127.0.0.1:5000/api:1.0","requests":"none"},"causes_s":{"scheduling":0.0,"volume":0.789,"pull":0.962,"start":4.249},"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":45.87,"end_s":50.47,"causes_s":{"pull":0.962,"start":3.638}}]},
    {"id":"image:127.0.0.1:5000/api","start_s":46.525,"end_s":47.496,"parent":"workload:api/api","facts":{"digest":"sha256:730f9441df8b08c9e85cee5dd4da25e0dffb68fae9c7006148900f3961dce888","size":"28385387","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":46.524,"end_s":47.498}],"by_node_s":{"node-1":0.974}},
    {"id":"command:helm install metrics","start_s":52.822,"end_s":57.577,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:metrics/metrics","start_s":52.822,"end_s":57.577,"parent":"command:helm install metrics","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":52.87,"end_s":56.87,"whole_seconds":true},{"seen_in":"workloads","start_s":52.87,"end_s":56.87,"whole_seconds":true}]},
    {"id":"workload:metrics/metrics","start_s":52.87,"end_s":56.87,"whole_seconds":true,"parent":"release:metrics/metrics","facts":{"grace period":"30 s","image":"127.0.0.1:5000/metrics:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":1.137,"pull":0.863,"start":2.0},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":52.87,"end_s":57.508,"causes_s":{"pull":0.863,"start":3.775}}]},
    {"id":"image:127.0.0.1:5000/metrics","start_s":54.002,"end_s":54.86,"parent":"workload:metrics/metrics","facts":{"digest":"sha256:0003e058a9a476f06abb0d17ab8ce73b01f1282f89993511c940fbf8fdc9f5b0","size":"23383883","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":53.998,"end_s":54.861}],"by_node_s":{"node-1":0.863}}]
  seen_in: ["containerd", "events", "helm", "helm-secrets", "kubeadm", "kubelet", "pods", "resources", "shell", "workloads"]
  components: {"containerd": {"version":"1.7.24~ds1","first_s":-0.055,"last_s":54.942,"nodes":1},
    "etcd": {"version":"3.5.16","first_s":13.063,"last_s":55.164,"nodes":1,"fresh":true,"settings":{"election-timeout":"1s"}},
    "kube-apiserver": {"version":"1.34.3","first_s":13.327,"last_s":55.159,"nodes":1,"fresh":true},
    "kube-controller-manager": {"first_s":13.988,"last_s":56.284,"nodes":1}, "kube-scheduler": {"first_s":15.364,"last_s":19.488,"nodes":1},
    "kubelet": {"version":"1.34.3","first_s":11.606,"last_s":57.508,"nodes":1,"restarts":[{"offset_s":17.804}]}}
  symptoms: [{"name":"election","component":"etcd","offset_s":13.567,"count":1}]
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"boot-06.tar.xz","id":"8d73cfe668c2"}
  started_at: "2026-12-26T11:17:25.187656Z"
  milestones: {"containerd.ready": 0.0, "kubelet.started": 12.968, "apiserver.started": 14.238, "etcd.started": 14.289, "etcd.leader_elected": 14.415,
    "etcd.serving": 14.427, "apiserver.serving": 17.481, "node.registered": 17.764, "service:default/kubernetes": 19.967, "service:kube-system/kube-dns": 21.215,
    "controller_manager.leading": 21.77, "crd:network.example.com/v1": 22.279, "scheduler.leading": 22.418, "node.ready": 29.955,
    "crd:certs.example.com/v1": 30.661, "service:certs/certs": 31.068, "service:store/store": 34.88, "service:queue/queue": 38.824, "service:api/api": 44.947,
    "crd:metrics.example.com/v1": 50.778, "crds.registered": 50.778, "service:metrics/metrics": 51.037, "services.allocated": 51.037}
  activities: [{"id":"command:kubeadm init","start_s":0.036,"end_s":21.72,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"phase:kubeadm/init","start_s":0.095,"end_s":0.095,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/preflight","start_s":0.095,"end_s":9.327,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"image:127.0.0.1:5000/kube-apiserver","start_s":0.267,"end_s":2.228,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:926561e958e9756798068570e11773db0ed1503f4734910be7f85169e132f4e4","size":"33333297","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-controller-manager","start_s":2.229,"end_s":4.071,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:a703962212726f3c4df1def3a6333e4a09c9a1cf943893a060035138f8589dee","size":"28471876","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-scheduler","start_s":4.076,"end_s":5.591,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:7559558fbc9472c5ba65b08c3a03e7e65ba052bbc336eab992fe22bdd7222601","size":"21867946","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-proxy","start_s":5.592,"end_s":6.898,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:55aa727c7757fc5c78491b2c8eb0a0425d183cc668b1a1ef4a73d93d649b5a74","size":"20305788","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/coredns","start_s":6.9,"end_s":8.286,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:5e191dec14625b7afcce6160e7dc5362beeb889b6e21dbef571683f51b0dba66","size":"21085319","tag":"v1.8.4"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/pause","start_s":8.291,"end_s":8.314,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:38b7f8f7d2a1c35601f5363d45424a5ee2716766ef074784fc2c7efdf6e158ab","size":"3376667","tag":"3.10.1"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/etcd","start_s":8.315,"end_s":9.325,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:5d31e0e853a2d6fa0fd66b6cfc12d9d0359742ff993f2db9c5c6cc7d4dd3fcea","size":"13654984","tag":"3.5.16-0"},"seen_in":"containerd"},
    {"id":"phase:kubeadm/certs","start_s":9.327,"end_s":12.028,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubeconfig","start_s":12.028,"end_s":12.758,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/etcd","start_s":12.758,"end_s":12.766,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/control-plane","start_s":12.766,"end_s":12.78,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-start","start_s":12.78,"end_s":12.791,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/wait-control-plane","start_s":12.791,"end_s":12.792,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-check","start_s":12.792,"end_s":13.295,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/control-plane-check","start_s":13.295,"end_s":20.322,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"resource:node/node-1","start_s":16.812,"end_s":29.812,"whole_seconds":true,"parent":null,"facts":{},"seen_in":"resources"},
    {"id":"phase:kubeadm/upload-config","start_s":20.322,"end_s":20.35,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet","start_s":20.35,"end_s":20.384,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/upload-certs","start_s":20.384,"end_s":20.384,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/mark-control-plane","start_s":20.384,"end_s":20.405,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/bootstrap-token","start_s":20.405,"end_s":20.709,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-finalize","start_s":20.709,"end_s":21.217,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"workload:kube-system/coredns","start_s":20.812,"end_s":34.812,"whole_seconds":true,"parent":null,"facts":{"grace period":"30 s","image":"127.0.0.1:5000/coredns:v1.8.4","probe's initial delay":"0 s","replicas":"2","requests":"cpu 100m, memory 70Mi","strategy":"RollingUpdate"},"causes_s":{"scheduling":9.0,"start":5.0},"probe_period_s":10.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":27.812,"end_s":32.101,"causes_s":{"pull":0.0,"start":4.288}}]},
    {"id":"workload:kube-system/kube-proxy","start_s":20.812,"end_s":28.812,"whole_seconds":true,"parent":null,"facts":{"grace period":"30 s","image":"127.0.0.1:5000/kube-proxy:v1.34.3","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":6.0,"volume":1.0,"start":1.0},"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":26.813,"end_s":29.348,"causes_s":{"pull":0.0,"start":2.535}}]},
    {"id":"phase:kubeadm/addons","start_s":21.217,"end_s":21.711,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"command:kubectl -n kube-system patch ds kube-proxy","start_s":21.72,"end_s":22.062,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"command:helm install network","start_s":22.062,"end_s":30.354,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:network/network","start_s":22.062,"end_s":30.354,"parent":"command:helm install network","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":22.812,"end_s":29.812,"whole_seconds":true},{"seen_in":"workloads","start_s":22.812,"end_s":29.812,"whole_seconds":true}]},
    {"id":"workload:network/network","start_s":22.812,"end_s":29.812,"whole_seconds":true,"parent":"release:network/network","facts":{"grace period":"30 s","image":"127.0.0.1:5000/network:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":5.0,"volume":0.461,"pull":0.742,"start":0.797},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":27.812,"end_s":29.987,"causes_s":{"pull":0.742,"start":1.433}}]},
    {"id":"image:127.0.0.1:5000/network","start_s":28.274,"end_s":29.013,"parent":"workload:network/network","facts":{"digest":"sha256:e589e1b91ae6408273647c00f20b298fd41c56f9697ab8b670cf910b82814a10","size":"23383888","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":28.274,"end_s":29.015}],"by_node_s":{"node-1":0.741}},
    {"id":"command:helm install certs","start_s":30.403,"end_s":34.409,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:certs/certs","start_s":30.403,"end_s":34.409,"parent":"command:helm install certs","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":30.812,"end_s":33.812,"whole_seconds":true},{"seen_in":"workloads","start_s":30.812,"end_s":33.812,"whole_seconds":true}]},
    {"id":"workload:certs/certs","start_s":30.812,"end_s":33.812,"whole_seconds":true,"parent":"release:certs/certs","facts":{"grace period":"30 s","image":"127.0.0.1:5000/certs:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.859,"pull":0.569,"start":1.572},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":30.813,"end_s":34.355,"causes_s":{"pull":0.569,"start":2.973}}]},
    {"id":"image:127.0.0.1:5000/certs","start_s":31.672,"end_s":32.236,"parent":"workload:certs/certs","facts":{"digest":"sha256:72eaa1c959148788b065afc7658a1357d4111184e8f6ec35e808cc5d05a3c275","size":"18382385","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":31.672,"end_s":32.241}],"by_node_s":{"node-1":0.569}},
    {"id":"command:helm install store","start_s":34.418,"end_s":38.43,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":34.418,"end_s":38.43,"parent":"command:helm install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":34.812,"end_s":37.812,"whole_seconds":true},{"seen_in":"workloads","start_s":34.812,"end_s":37.812,"whole_seconds":true}]},
    {"id":"workload:store/store","start_s":34.812,"end_s":37.812,"whole_seconds":true,"parent":"release:store/store","facts":{"grace period":"30 s","image":"127.0.0.1:5000/store:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.542,"pull":1.054,"start":1.404},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":34.812,"end_s":38.396,"causes_s":{"pull":1.055,"start":2.529}}]},
    {"id":"image:127.0.0.1:5000/store","start_s":35.355,"end_s":36.401,"parent":"workload:store/store","facts":{"digest":"sha256:a010dc489d5bd945fb59af3a55ea07a73797824dcfbd3c7f45f66dd03ad9857c","size":"43665280","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":35.354,"end_s":36.408}],"by_node_s":{"node-1":1.054}},
    {"id":"command:helm install queue","start_s":38.437,"end_s":44.453,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:queue/queue","start_s":38.437,"end_s":44.453,"parent":"command:helm install queue","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":38.812,"end_s":43.812,"whole_seconds":true},{"seen_in":"workloads","start_s":38.812,"end_s":43.812,"whole_seconds":true}]},
    {"id":"workload:queue/queue","start_s":38.812,"end_s":43.812,"whole_seconds":true,"parent":"release:queue/queue","facts":{"grace period":"30 s","image":"127.0.0.1:5000/queue:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.523,"pull":1.234,"start":3.243},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":38.813,"end_s":44.406,"causes_s":{"pull":1.233,"start":4.36}}]},
    {"id":"image:127.0.0.1:5000/queue","start_s":39.336,"end_s":40.568,"parent":"workload:queue/queue","facts":{"digest":"sha256:e766b9821aae8b67fcbcf64b71314f53d800579c9d8239189fc3433240f60341","size":"43389946","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":39.336,"end_s":40.569}],"by_node_s":{"node-1":1.233}},
    {"id":"command:helm install api","start_s":44.456,"end_s":50.667,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:api/api","start_s":44.456,"end_s":50.667,"parent":"command:helm install api","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":44.812,"end_s":49.812,"whole_seconds":true},{"seen_in":"workloads","start_s":44.812,"end_s":49.812,"whole_seconds":true}]},
    {"id":"workload:api/api","start_s":44.812,"end_s":48.812,"whole_seconds":true,"parent":"release:api/api","facts":{"grace period":"30 s","image":"127.0.0.1:5000/api:1.0","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":1.309,"pull":0.867,"start":1.824},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":44.812,"end_s":49.505,"causes_s":{"pull":0.808,"start":3.885}}]},
    {"id":"workload:api/api-migrate","start_s":44.812,"end_s":49.812,"whole_seconds":true,"parent":"release:api/api","facts":{"grace period":"30 s","image":"127.0.0.1:5000/api:1.0","requests":"none"},"causes_s":{"scheduling":0.0,"volume":1.141,"pull":0.98,"start":2.879},"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":44.812,"end_s":47.572,"causes_s":{"pull":0.98,"start":1.78}}]},
    {"id":"image:127.0.0.1:5000/api","start_s":45.956,"end_s":46.933,"parent":"workload:api/api-migrate","facts":{"digest":"sha256:730f9441df8b08c9e85cee5dd4da25e0dffb68fae9c7006148900f3961dce888","size":"28385387","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":45.954,"end_s":46.934}],"by_node_s":{"node-1":0.98}},
    {"id":"command:helm install metrics","start_s":50.67,"end_s":54.599,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:metrics/metrics","start_s":50.67,"end_s":54.599,"parent":"command:helm install metrics","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":50.812,"end_s":53.812,"whole_seconds":true},{"seen_in":"workloads","start_s":50.812,"end_s":53.812,"whole_seconds":true}]},
    {"id":"workload:metrics/metrics","start_s":50.812,"end_s":53.812,"whole_seconds":true,"parent":"release:metrics/metrics","facts":{"grace period":"30 s","image":"127.0.0.1:5000/metrics:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.669,"pull":0.707,"start":1.624},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":50.812,"end_s":54.553,"causes_s":{"pull":0.707,"start":3.034}}]},
    {"id":"image:127.0.0.1:5000/metrics","start_s":51.484,"end_s":52.186,"parent":"workload:metrics/metrics","facts":{"digest":"sha256:0003e058a9a476f06abb0d17ab8ce73b01f1282f89993511c940fbf8fdc9f5b0","size":"23383883","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":51.483,"end_s":52.189}],"by_node_s":{"node-1":0.706}}]
  seen_in: ["containerd", "events", "helm", "helm-secrets", "kubeadm", "kubelet", "pods", "resources", "shell", "workloads"]
  components: {"containerd": {"version":"1.7.24~ds1","first_s":-0.094,"last_s":52.273,"nodes":1},
    "etcd": {"version":"3.5.16","first_s":14.289,"last_s":26.84,"nodes":1,"fresh":true,"settings":{"election-timeout":"1s"}},
    "kube-apiserver": {"version":"1.34.3","first_s":14.238,"last_s":51.037,"nodes":1,"fresh":true},
    "kube-controller-manager": {"first_s":15.985,"last_s":31.95,"nodes":1}, "kube-scheduler": {"first_s":17.686,"last_s":22.418,"nodes":1},
    "kubelet": {"version":"1.34.3","first_s":12.968,"last_s":54.553,"nodes":1,"restarts":[{"offset_s":20.882}]}}
  symptoms: [{"name":"election","component":"etcd","offset_s":14.415,"count":1}]
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"boot-07.tar.xz","id":"97eb94f638de"}
  started_at: "2026-12-26T11:18:22.151495Z"
  milestones: {"containerd.ready": 0.0, "kubelet.started": 12.637, "etcd.started": 13.712, "apiserver.started": 13.934, "etcd.leader_elected": 14.444,
    "etcd.serving": 14.446, "apiserver.serving": 16.89, "node.registered": 17.35, "service:default/kubernetes": 19.054, "service:kube-system/kube-dns": 20.133,
    "controller_manager.leading": 20.544, "crd:network.example.com/v1": 21.017, "scheduler.leading": 21.566, "node.ready": 30.129,
    "crd:certs.example.com/v1": 30.715, "service:certs/certs": 31.561, "service:store/store": 36.023, "service:queue/queue": 40.89, "service:api/api": 48.019,
    "crd:metrics.example.com/v1": 56.965, "crds.registered": 56.965, "service:metrics/metrics": 57.27, "services.allocated": 57.27}
  activities: [{"id":"command:kubeadm init","start_s":0.022,"end_s":20.721,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"phase:kubeadm/init","start_s":0.072,"end_s":0.072,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/preflight","start_s":0.072,"end_s":10.772,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"image:127.0.0.1:5000/kube-apiserver","start_s":0.145,"end_s":2.429,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:926561e958e9756798068570e11773db0ed1503f4734910be7f85169e132f4e4","size":"33333297","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-controller-manager","start_s":2.433,"end_s":4.54,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:a703962212726f3c4df1def3a6333e4a09c9a1cf943893a060035138f8589dee","size":"28471876","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-scheduler","start_s":4.541,"end_s":5.873,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:7559558fbc9472c5ba65b08c3a03e7e65ba052bbc336eab992fe22bdd7222601","size":"21867946","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-proxy","start_s":5.875,"end_s":8.101,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:55aa727c7757fc5c78491b2c8eb0a0425d183cc668b1a1ef4a73d93d649b5a74","size":"20305788","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/coredns","start_s":8.102,"end_s":10.005,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:5e191dec14625b7afcce6160e7dc5362beeb889b6e21dbef571683f51b0dba66","size":"21085319","tag":"v1.8.4"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/pause","start_s":10.008,"end_s":10.054,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:38b7f8f7d2a1c35601f5363d45424a5ee2716766ef074784fc2c7efdf6e158ab","size":"3376667","tag":"3.10.1"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/etcd","start_s":10.055,"end_s":10.772,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:5d31e0e853a2d6fa0fd66b6cfc12d9d0359742ff993f2db9c5c6cc7d4dd3fcea","size":"13654984","tag":"3.5.16-0"},"seen_in":"containerd"},
    {"id":"phase:kubeadm/certs","start_s":10.772,"end_s":11.742,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubeconfig","start_s":11.742,"end_s":12.265,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/etcd","start_s":12.265,"end_s":12.273,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/control-plane","start_s":12.273,"end_s":12.283,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-start","start_s":12.283,"end_s":12.295,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/wait-control-plane","start_s":12.295,"end_s":12.295,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-check","start_s":12.295,"end_s":13.3,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/control-plane-check","start_s":13.3,"end_s":19.324,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"resource:node/node-1","start_s":16.849,"end_s":29.849,"whole_seconds":true,"parent":null,"facts":{},"seen_in":"resources"},
    {"id":"phase:kubeadm/upload-config","start_s":19.324,"end_s":19.347,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet","start_s":19.347,"end_s":19.369,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/upload-certs","start_s":19.369,"end_s":19.371,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/mark-control-plane","start_s":19.371,"end_s":19.385,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/bootstrap-token","start_s":19.385,"end_s":19.833,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-finalize","start_s":19.833,"end_s":20.135,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"workload:kube-system/coredns","start_s":19.849,"end_s":30.849,"whole_seconds":true,"parent":null,"facts":{"grace period":"30 s","image":"127.0.0.1:5000/coredns:v1.8.4","probe's initial delay":"0 s","replicas":"2","requests":"cpu 100m, memory 70Mi","strategy":"RollingUpdate"},"causes_s":{"scheduling":10.0,"volume":1.0},"probe_period_s":10.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":25.848,"end_s":31.518,"causes_s":{"pull":0.0,"start":5.669}}]},
    {"id":"workload:kube-system/kube-proxy","start_s":19.849,"end_s":26.849,"whole_seconds":true,"parent":null,"facts":{"grace period":"30 s","image":"127.0.0.1:5000/kube-proxy:v1.34.3","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":6.0,"volume":1.0},"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":25.848,"end_s":29.399,"causes_s":{"pull":0.0,"start":3.551}}]},
    {"id":"phase:kubeadm/addons","start_s":20.135,"end_s":20.715,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"command:kubectl -n kube-system patch ds kube-proxy","start_s":20.721,"end_s":20.869,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"workload:network/network","start_s":20.849,"end_s":29.849,"whole_seconds":true,"parent":"release:network/network","facts":{"grace period":"30 s","image":"127.0.0.1:5000/network:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":5.0,"volume":2.0,"pull":0.663,"start":1.337},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":25.849,"end_s":29.4,"causes_s":{"pull":0.663,"start":2.888}}]},
    {"id":"command:helm install network","start_s":20.869,"end_s":30.449,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:network/network","start_s":20.869,"end_s":30.449,"parent":"command:helm install network","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":20.849,"end_s":29.849,"whole_seconds":true},{"seen_in":"workloads","start_s":20.849,"end_s":29.849,"whole_seconds":true}]},
    {"id":"image:127.0.0.1:5000/network","start_s":28.054,"end_s":28.712,"parent":"workload:network/network","facts":{"digest":"sha256:e589e1b91ae6408273647c00f20b298fd41c56f9697ab8b670cf910b82814a10","size":"23383888","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":28.051,"end_s":28.713}],"by_node_s":{"node-1":0.662}},
    {"id":"command:helm install certs","start_s":30.462,"end_s":35.471,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:certs/certs","start_s":30.462,"end_s":35.471,"parent":"command:helm install certs","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":30.849,"end_s":34.849,"whole_seconds":true},{"seen_in":"workloads","start_s":30.849,"end_s":34.849,"whole_seconds":true}]},
    {"id":"workload:certs/certs","start_s":30.849,"end_s":34.849,"whole_seconds":true,"parent":"release:certs/certs","facts":{"grace period":"30 s","image":"127.0.0.1:5000/certs:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":1.0,"pull":0.527,"start":2.473},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":30.849,"end_s":35.427,"causes_s":{"pull":0.527,"start":4.051}}]},
    {"id":"image:127.0.0.1:5000/certs","start_s":32.112,"end_s":32.635,"parent":"workload:certs/certs","facts":{"digest":"sha256:72eaa1c959148788b065afc7658a1357d4111184e8f6ec35e808cc5d05a3c275","size":"18382385","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":32.109,"end_s":32.636}],"by_node_s":{"node-1":0.527}},
    {"id":"command:helm install store","start_s":35.478,"end_s":40.52,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":35.478,"end_s":40.52,"parent":"command:helm install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":35.849,"end_s":39.849,"whole_seconds":true},{"seen_in":"workloads","start_s":35.849,"end_s":39.849,"whole_seconds":true}]},
    {"id":"workload:store/store","start_s":35.849,"end_s":39.849,"whole_seconds":true,"parent":"release:store/store","facts":{"grace period":"30 s","image":"127.0.0.1:5000/store:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.8,"pull":1.2,"start":2.0},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":35.849,"end_s":38.459,"causes_s":{"pull":1.2,"start":1.41}}]},
    {"id":"image:127.0.0.1:5000/store","start_s":36.598,"end_s":37.79,"parent":"workload:store/store","facts":{"digest":"sha256:a010dc489d5bd945fb59af3a55ea07a73797824dcfbd3c7f45f66dd03ad9857c","size":"43665280","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":36.596,"end_s":37.796}],"by_node_s":{"node-1":1.2}},
    {"id":"command:helm install queue","start_s":40.525,"end_s":47.621,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:queue/queue","start_s":40.525,"end_s":47.621,"parent":"command:helm install queue","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":40.849,"end_s":46.849,"whole_seconds":true},{"seen_in":"workloads","start_s":40.849,"end_s":46.849,"whole_seconds":true}]},
    {"id":"workload:queue/queue","start_s":40.849,"end_s":46.849,"whole_seconds":true,"parent":"release:queue/queue","facts":{"grace period":"30 s","image":"127.0.0.1:5000/queue:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.526,"pull":1.347,"start":4.127},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":40.849,"end_s":47.569,"causes_s":{"pull":1.347,"start":5.373}}]},
    {"id":"image:127.0.0.1:5000/queue","start_s":41.376,"end_s":42.719,"parent":"workload:queue/queue","facts":{"digest":"sha256:e766b9821aae8b67fcbcf64b71314f53d800579c9d8239189fc3433240f60341","size":"43389946","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":41.374,"end_s":42.721}],"by_node_s":{"node-1":1.347}},
    {"id":"command:helm install api","start_s":47.623,"end_s":56.829,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:api/api","start_s":47.623,"end_s":56.829,"parent":"command:helm install api","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":47.849,"end_s":55.849,"whole_seconds":true},{"seen_in":"workloads","start_s":47.849,"end_s":55.849,"whole_seconds":true}]},
    {"id":"workload:api/api","start_s":47.849,"end_s":53.849,"whole_seconds":true,"parent":"release:api/api","facts":{"grace period":"30 s","image":"127.0.0.1:5000/api:1.0","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":2.17,"pull":1.141,"start":2.689},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":47.849,"end_s":51.953,"causes_s":{"pull":1.141,"start":2.963}}]},
    {"id":"workload:api/api-migrate","start_s":47.849,"end_s":55.849,"whole_seconds":true,"parent":"release:api/api","facts":{"grace period":"30 s","image":"127.0.0.1:5000/api:1.0","requests":"none"},"causes_s":{"scheduling":0.0,"volume":1.846,"pull":1.316,"start":4.838},"seen_in":"pods"},
    {"id":"image:127.0.0.1:5000/api","start_s":49.421,"end_s":50.924,"parent":"workload:api/api","facts":{"digest":"sha256:730f9441df8b08c9e85cee5dd4da25e0dffb68fae9c7006148900f3961dce888","size":"28385387","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":49.417,"end_s":50.931}],"by_node_s":{"node-1":1.514}},
    {"id":"command:helm install metrics","start_s":56.834,"end_s":60.876,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:metrics/metrics","start_s":56.834,"end_s":60.876,"parent":"command:helm install metrics","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":56.849,"end_s":60.849,"whole_seconds":true},{"seen_in":"workloads","start_s":56.849,"end_s":59.849,"whole_seconds":true}]},
    {"id":"workload:metrics/metrics","start_s":56.849,"end_s":59.849,"whole_seconds":true,"parent":"release:metrics/metrics","facts":{"grace period":"30 s","image":"127.0.0.1:5000/metrics:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.887,"pull":0.66,"start":1.453},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":56.848,"end_s":60.813,"causes_s":{"pull":0.659,"start":3.306}}]},
    {"id":"image:127.0.0.1:5000/metrics","start_s":57.736,"end_s":58.394,"parent":"workload:metrics/metrics","facts":{"digest":"sha256:0003e058a9a476f06abb0d17ab8ce73b01f1282f89993511c940fbf8fdc9f5b0","size":"23383883","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":57.736,"end_s":58.395}],"by_node_s":{"node-1":0.659}}]
  seen_in: ["containerd", "events", "helm", "helm-secrets", "kubeadm", "kubelet", "pods", "resources", "shell", "workloads"]
  components: {"containerd": {"version":"1.7.24~ds1","first_s":-0.06,"last_s":58.434,"nodes":1},
    "etcd": {"version":"3.5.16","first_s":13.712,"last_s":56.632,"nodes":1,"fresh":true,"settings":{"election-timeout":"1s"}},
    "kube-apiserver": {"version":"1.34.3","first_s":13.934,"last_s":57.27,"nodes":1,"fresh":true},
    "kube-controller-manager": {"first_s":14.386,"last_s":57.718,"nodes":1}, "kube-scheduler": {"first_s":17.237,"last_s":21.566,"nodes":1},
    "kubelet": {"version":"1.34.3","first_s":12.637,"last_s":60.813,"nodes":1,"restarts":[{"offset_s":20.02}]}}
  symptoms: [{"name":"election","component":"etcd","offset_s":14.443,"count":1}]
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"boot-08.tar.xz","id":"5b887789cd43"}
  started_at: "2026-12-26T11:20:24.613005Z"
  milestones: {"containerd.ready": 0.0, "kubelet.started": 8.834, "etcd.started": 10.231, "apiserver.started": 10.316, "etcd.leader_elected": 10.566,
    "etcd.serving": 10.569, "apiserver.serving": 15.095, "node.registered": 16.146, "service:default/kubernetes": 17.732, "service:kube-system/kube-dns": 18.778,
    "controller_manager.leading": 19.304, "crd:network.example.com/v1": 19.533, "scheduler.leading": 20.592, "node.ready": 27.323,
    "crd:certs.example.com/v1": 28.122, "service:certs/certs": 28.48, "service:store/store": 31.202, "service:queue/queue": 36.262, "service:api/api": 41.44,
    "crd:metrics.example.com/v1": 48.506, "crds.registered": 48.506, "service:metrics/metrics": 49.404, "services.allocated": 49.404}
  activities: [{"id":"command:kubeadm init","start_s":0.002,"end_s":19.358,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"phase:kubeadm/init","start_s":0.067,"end_s":0.067,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/preflight","start_s":0.067,"end_s":7.291,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"image:127.0.0.1:5000/kube-apiserver","start_s":0.141,"end_s":1.942,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:926561e958e9756798068570e11773db0ed1503f4734910be7f85169e132f4e4","size":"33333297","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-controller-manager","start_s":1.948,"end_s":3.488,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:a703962212726f3c4df1def3a6333e4a09c9a1cf943893a060035138f8589dee","size":"28471876","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-scheduler","start_s":3.489,"end_s":4.585,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:7559558fbc9472c5ba65b08c3a03e7e65ba052bbc336eab992fe22bdd7222601","size":"21867946","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-proxy","start_s":4.586,"end_s":5.616,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:55aa727c7757fc5c78491b2c8eb0a0425d183cc668b1a1ef4a73d93d649b5a74","size":"20305788","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/coredns","start_s":5.617,"end_s":6.656,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:5e191dec14625b7afcce6160e7dc5362beeb889b6e21dbef571683f51b0dba66","size":"21085319","tag":"v1.8.4"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/pause","start_s":6.657,"end_s":6.671,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:38b7f8f7d2a1c35601f5363d45424a5ee2716766ef074784fc2c7efdf6e158ab","size":"3376667","tag":"3.10.1"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/etcd","start_s":6.672,"end_s":7.29,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:5d31e0e853a2d6fa0fd66b6cfc12d9d0359742ff993f2db9c5c6cc7d4dd3fcea","size":"13654984","tag":"3.5.16-0"},"seen_in":"containerd"},
    {"id":"phase:kubeadm/certs","start_s":7.291,"end_s":7.956,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubeconfig","start_s":7.956,"end_s":8.38,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/etcd","start_s":8.38,"end_s":8.388,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/control-plane","start_s":8.388,"end_s":8.42,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-start","start_s":8.42,"end_s":8.437,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/wait-control-plane","start_s":8.437,"end_s":8.437,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-check","start_s":8.437,"end_s":9.445,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/control-plane-check","start_s":9.445,"end_s":17.956,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"resource:node/node-1","start_s":15.387,"end_s":26.387,"whole_seconds":true,"parent":null,"facts":{},"seen_in":"resources"},
    {"id":"phase:kubeadm/upload-config","start_s":17.956,"end_s":17.964,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet","start_s":17.964,"end_s":17.972,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/upload-certs","start_s":17.972,"end_s":17.972,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/mark-control-plane","start_s":17.972,"end_s":17.98,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/bootstrap-token","start_s":17.98,"end_s":18.352,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-finalize","start_s":18.352,"end_s":18.78,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"workload:kube-system/coredns","start_s":18.387,"end_s":29.387,"whole_seconds":true,"parent":null,"facts":{"grace period":"30 s","image":"127.0.0.1:5000/coredns:v1.8.4","probe's initial delay":"0 s","replicas":"2","requests":"cpu 100m, memory 70Mi","strategy":"RollingUpdate"},"causes_s":{"scheduling":8.0,"volume":1.0,"start":2.0},"probe_period_s":10.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":25.387,"end_s":28.846,"causes_s":{"pull":0.0,"start":3.459}}]},
    {"id":"workload:kube-system/kube-proxy","start_s":18.387,"end_s":25.387,"whole_seconds":true,"parent":null,"facts":{"grace period":"30 s","image":"127.0.0.1:5000/kube-proxy:v1.34.3","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":6.0,"volume":1.0},"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":24.387,"end_s":25.847,"causes_s":{"pull":0.0,"start":1.46}}]},
    {"id":"phase:kubeadm/addons","start_s":18.78,"end_s":19.353,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"command:kubectl -n kube-system patch ds kube-proxy","start_s":19.358,"end_s":19.443,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"workload:network/network","start_s":19.387,"end_s":27.387,"whole_seconds":true,"parent":"release:network/network","facts":{"grace period":"30 s","image":"127.0.0.1:5000/network:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":5.0,"volume":1.0,"pull":0.672,"start":1.328},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":24.387,"end_s":26.82,"causes_s":{"pull":0.671,"start":1.762}}]},
    {"id":"command:helm install network","start_s":19.443,"end_s":27.899,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:network/network","start_s":19.443,"end_s":27.899,"parent":"command:helm install network","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":19.387,"end_s":27.387,"whole_seconds":true},{"seen_in":"workloads","start_s":19.387,"end_s":27.387,"whole_seconds":true}]},
    {"id":"image:127.0.0.1:5000/network","start_s":25.621,"end_s":26.291,"parent":"workload:network/network","facts":{"digest":"sha256:e589e1b91ae6408273647c00f20b298fd41c56f9697ab8b670cf910b82814a10","size":"23383888","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":25.621,"end_s":26.292}],"by_node_s":{"node-1":0.671}},
    {"id":"command:helm install certs","start_s":27.917,"end_s":30.857,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:certs/certs","start_s":27.917,"end_s":30.857,"parent":"command:helm install certs","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":28.387,"end_s":30.387,"whole_seconds":true},{"seen_in":"workloads","start_s":28.387,"end_s":30.387,"whole_seconds":true}]},
    {"id":"workload:certs/certs","start_s":28.387,"end_s":30.387,"whole_seconds":true,"parent":"release:certs/certs","facts":{"grace period":"30 s","image":"127.0.0.1:5000/certs:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.562,"pull":0.542,"start":0.896},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":28.388,"end_s":29.84,"causes_s":{"pull":0.541,"start":0.911}}]},
    {"id":"image:127.0.0.1:5000/certs","start_s":28.952,"end_s":29.483,"parent":"workload:certs/certs","facts":{"digest":"sha256:72eaa1c959148788b065afc7658a1357d4111184e8f6ec35e808cc5d05a3c275","size":"18382385","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":28.95,"end_s":29.491}],"by_node_s":{"node-1":0.541}},
    {"id":"workload:store/store","start_s":30.387,"end_s":35.387,"whole_seconds":true,"parent":"release:store/store","facts":{"grace period":"30 s","image":"127.0.0.1:5000/store:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":1.43,"pull":1.11,"start":2.46},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":30.387,"end_s":35.858,"causes_s":{"pull":1.11,"start":4.361}}]},
    {"id":"command:helm install store","start_s":30.862,"end_s":35.887,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":30.862,"end_s":35.887,"parent":"command:helm install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":30.387,"end_s":35.387,"whole_seconds":true},{"seen_in":"workloads","start_s":30.387,"end_s":35.387,"whole_seconds":true}]},
    {"id":"image:127.0.0.1:5000/store","start_s":31.823,"end_s":32.923,"parent":"workload:store/store","facts":{"digest":"sha256:a010dc489d5bd945fb59af3a55ea07a73797824dcfbd3c7f45f66dd03ad9857c","size":"43665280","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":31.817,"end_s":32.927}],"by_node_s":{"node-1":1.11}},
    {"id":"workload:queue/queue","start_s":35.387,"end_s":40.387,"whole_seconds":true,"parent":"release:queue/queue","facts":{"grace period":"30 s","image":"127.0.0.1:5000/queue:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":1.318,"pull":1.389,"start":2.293},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":35.387,"end_s":40.887,"causes_s":{"pull":1.389,"start":4.111}}]},
    {"id":"command:helm install queue","start_s":35.89,"end_s":40.963,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:queue/queue","start_s":35.89,"end_s":40.963,"parent":"command:helm install queue","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":35.387,"end_s":40.387,"whole_seconds":true},{"seen_in":"workloads","start_s":35.387,"end_s":40.387,"whole_seconds":true}]},
    {"id":"image:127.0.0.1:5000/queue","start_s":36.707,"end_s":38.09,"parent":"workload:queue/queue","facts":{"digest":"sha256:e766b9821aae8b67fcbcf64b71314f53d800579c9d8239189fc3433240f60341","size":"43389946","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":36.706,"end_s":38.094}],"by_node_s":{"node-1":1.388}},
    {"id":"command:helm install api","start_s":40.964,"end_s":48.059,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:api/api","start_s":40.964,"end_s":48.059,"parent":"command:helm install api","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":41.387,"end_s":47.387,"whole_seconds":true},{"seen_in":"workloads","start_s":41.387,"end_s":47.387,"whole_seconds":true}]},
    {"id":"workload:api/api","start_s":41.387,"end_s":44.387,"whole_seconds":true,"parent":"release:api/api","facts":{"grace period":"30 s","image":"127.0.0.1:5000/api:1.0","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.656,"pull":0.967,"start":1.377},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":41.387,"end_s":44.03,"causes_s":{"pull":0.822,"start":1.821}}]},
    {"id":"workload:api/api-migrate","start_s":41.387,"end_s":47.387,"whole_seconds":true,"parent":"release:api/api","facts":{"grace period":"30 s","image":"127.0.0.1:5000/api:1.0","requests":"none"},"causes_s":{"scheduling":0.0,"volume":0.862,"pull":0.856,"start":4.282},"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":41.387,"end_s":43.97,"causes_s":{"pull":0.855,"start":1.728}}]},
    {"id":"image:127.0.0.1:5000/api","start_s":42.048,"end_s":43.008,"parent":"workload:api/api-migrate","facts":{"digest":"sha256:730f9441df8b08c9e85cee5dd4da25e0dffb68fae9c7006148900f3961dce888","size":"28385387","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":42.043,"end_s":43.01}],"by_node_s":{"node-1":0.967}},
    {"id":"command:helm install metrics","start_s":48.071,"end_s":55.085,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:metrics/metrics","start_s":48.071,"end_s":55.085,"parent":"command:helm install metrics","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":48.387,"end_s":54.387,"whole_seconds":true},{"seen_in":"workloads","start_s":49.387,"end_s":54.387,"whole_seconds":true}]},
    {"id":"workload:metrics/metrics","start_s":49.387,"end_s":54.387,"whole_seconds":true,"parent":"release:metrics/metrics","facts":{"grace period":"30 s","image":"127.0.0.1:5000/metrics:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.812,"pull":0.779,"start":3.409},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":49.387,"end_s":55.049,"causes_s":{"pull":0.778,"start":4.884}}]},
    {"id":"image:127.0.0.1:5000/metrics","start_s":50.201,"end_s":50.975,"parent":"workload:metrics/metrics","facts":{"digest":"sha256:0003e058a9a476f06abb0d17ab8ce73b01f1282f89993511c940fbf8fdc9f5b0","size":"23383883","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":50.2,"end_s":50.978}],"by_node_s":{"node-1":0.778}}]
  seen_in: ["containerd", "events", "helm", "helm-secrets", "kubeadm", "kubelet", "pods", "resources", "shell", "workloads"]
  components: {"containerd": {"version":"1.7.24~ds1","first_s":-0.031,"last_s":51.158,"nodes":1},
    "etcd": {"version":"3.5.16","first_s":10.231,"last_s":24.32,"nodes":1,"fresh":true,"settings":{"election-timeout":"1s"}},
    "kube-apiserver": {"version":"1.34.3","first_s":10.316,"last_s":49.404,"nodes":1,"fresh":true},
    "kube-controller-manager": {"first_s":10.211,"last_s":29.459,"nodes":1}, "kube-scheduler": {"first_s":15.856,"last_s":20.592,"nodes":1},
    "kubelet": {"version":"1.34.3","first_s":8.834,"last_s":55.049,"nodes":1,"restarts":[{"offset_s":18.466}]}}
  symptoms: [{"name":"election","component":"etcd","offset_s":10.565,"count":1}]
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"boot-09.tar.xz","id":"bd3b49dbabbf"}
  started_at: "2026-12-26T11:21:21.522627Z"
  milestones: {"containerd.ready": 0.0, "kubelet.started": 9.522, "etcd.started": 10.705, "apiserver.started": 10.812, "etcd.leader_elected": 10.841,
    "etcd.serving": 10.854, "apiserver.serving": 12.862, "node.registered": 13.109, "service:default/kubernetes": 15.297, "controller_manager.leading": 15.636,
    "service:kube-system/kube-dns": 16.173, "crd:network.example.com/v1": 16.95, "scheduler.leading": 17.663, "node.ready": 24.244,
    "crd:certs.example.com/v1": 24.732, "service:certs/certs": 25.535, "service:store/store": 28.7, "service:queue/queue": 32.945, "service:api/api": 38.756,
    "crd:metrics.example.com/v1": 43.873, "crds.registered": 43.873, "service:metrics/metrics": 44.356, "services.allocated": 44.356}
  activities: [{"id":"command:kubeadm init","start_s":0.035,"end_s":16.708,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"phase:kubeadm/init","start_s":0.097,"end_s":0.097,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/preflight","start_s":0.097,"end_s":7.721,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"image:127.0.0.1:5000/kube-apiserver","start_s":0.181,"end_s":2.056,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:926561e958e9756798068570e11773db0ed1503f4734910be7f85169e132f4e4","size":"33333297","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-controller-manager","start_s":2.058,"end_s":3.672,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:a703962212726f3c4df1def3a6333e4a09c9a1cf943893a060035138f8589dee","size":"28471876","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-scheduler","start_s":3.673,"end_s":4.78,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:7559558fbc9472c5ba65b08c3a03e7e65ba052bbc336eab992fe22bdd7222601","size":"21867946","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-proxy","start_s":4.781,"end_s":5.848,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:55aa727c7757fc5c78491b2c8eb0a0425d183cc668b1a1ef4a73d93d649b5a74","size":"20305788","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/coredns","start_s":5.849,"end_s":6.935,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:5e191dec14625b7afcce6160e7dc5362beeb889b6e21dbef571683f51b0dba66","size":"21085319","tag":"v1.8.4"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/pause","start_s":6.936,"end_s":6.951,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:38b7f8f7d2a1c35601f5363d45424a5ee2716766ef074784fc2c7efdf6e158ab","size":"3376667","tag":"3.10.1"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/etcd","start_s":6.952,"end_s":7.719,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:5d31e0e853a2d6fa0fd66b6cfc12d9d0359742ff993f2db9c5c6cc7d4dd3fcea","size":"13654984","tag":"3.5.16-0"},"seen_in":"containerd"},
    {"id":"phase:kubeadm/certs","start_s":7.721,"end_s":8.522,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubeconfig","start_s":8.522,"end_s":9.191,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/etcd","start_s":9.191,"end_s":9.199,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/control-plane","start_s":9.199,"end_s":9.23,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-start","start_s":9.23,"end_s":9.245,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/wait-control-plane","start_s":9.245,"end_s":9.248,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-check","start_s":9.248,"end_s":10.285,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/control-plane-check","start_s":10.285,"end_s":15.318,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"resource:node/node-1","start_s":12.477,"end_s":23.477,"whole_seconds":true,"parent":null,"facts":{},"seen_in":"resources"},
    {"id":"phase:kubeadm/upload-config","start_s":15.318,"end_s":15.36,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet","start_s":15.36,"end_s":15.413,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/upload-certs","start_s":15.413,"end_s":15.414,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/mark-control-plane","start_s":15.414,"end_s":15.444,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/bootstrap-token","start_s":15.444,"end_s":15.714,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"workload:kube-system/coredns","start_s":15.477,"end_s":31.477,"whole_seconds":true,"parent":null,"facts":{"grace period":"30 s","image":"127.0.0.1:5000/coredns:v1.8.4","probe's initial delay":"0 s","replicas":"2","requests":"cpu 100m, memory 70Mi","strategy":"RollingUpdate"},"causes_s":{"scheduling":8.0,"volume":1.0,"start":7.0},"probe_period_s":10.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":21.477,"end_s":25.664,"causes_s":{"pull":0.0,"start":4.187}}]},
    {"id":"workload:kube-system/kube-proxy","start_s":15.477,"end_s":23.477,"whole_seconds":true,"parent":null,"facts":{"grace period":"30 s","image":"127.0.0.1:5000/kube-proxy:v1.34.3","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":6.0,"volume":2.0},"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":21.478,"end_s":24.468,"causes_s":{"pull":0.0,"start":2.99}}]},
    {"id":"phase:kubeadm/kubelet-finalize","start_s":15.714,"end_s":16.176,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/addons","start_s":16.176,"end_s":16.705,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"workload:network/network","start_s":16.477,"end_s":23.477,"whole_seconds":true,"parent":"release:network/network","facts":{"grace period":"30 s","image":"127.0.0.1:5000/network:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":5.0,"volume":0.873,"pull":0.614,"start":0.513},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":21.477,"end_s":24.301,"causes_s":{"pull":0.614,"start":2.21}}]},
    {"id":"command:kubectl -n kube-system patch ds kube-proxy","start_s":16.708,"end_s":16.834,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"command:helm install network","start_s":16.834,"end_s":24.406,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:network/network","start_s":16.834,"end_s":24.406,"parent":"command:helm install network","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":16.477,"end_s":23.477,"whole_seconds":true},{"seen_in":"workloads","start_s":16.477,"end_s":23.477,"whole_seconds":true}]},
    {"id":"image:127.0.0.1:5000/network","start_s":22.352,"end_s":22.963,"parent":"workload:network/network","facts":{"digest":"sha256:e589e1b91ae6408273647c00f20b298fd41c56f9697ab8b670cf910b82814a10","size":"23383888","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":22.351,"end_s":22.964}],"by_node_s":{"node-1":0.613}},
    {"id":"command:helm install certs","start_s":24.424,"end_s":28.389,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:certs/certs","start_s":24.424,"end_s":28.389,"parent":"command:helm install certs","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":25.477,"end_s":27.477,"whole_seconds":true},{"seen_in":"workloads","start_s":25.477,"end_s":27.477,"whole_seconds":true}]},
    {"id":"workload:certs/certs","start_s":25.477,"end_s":27.477,"whole_seconds":true,"parent":"release:certs/certs","facts":{"grace period":"30 s","image":"127.0.0.1:5000/certs:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.631,"pull":0.535,"start":0.834},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":25.477,"end_s":28.171,"causes_s":{"pull":0.535,"start":2.159}}]},
    {"id":"image:127.0.0.1:5000/certs","start_s":26.11,"end_s":26.641,"parent":"workload:certs/certs","facts":{"digest":"sha256:72eaa1c959148788b065afc7658a1357d4111184e8f6ec35e808cc5d05a3c275","size":"18382385","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":26.109,"end_s":26.643}],"by_node_s":{"node-1":0.534}},
    {"id":"command:helm install store","start_s":28.395,"end_s":32.451,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":28.395,"end_s":32.451,"parent":"command:helm install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":28.477,"end_s":31.477,"whole_seconds":true},{"seen_in":"workloads","start_s":28.477,"end_s":31.477,"whole_seconds":true}]},
    {"id":"workload:store/store","start_s":28.477,"end_s":31.477,"whole_seconds":true,"parent":"release:store/store","facts":{"grace period":"30 s","image":"127.0.0.1:5000/store:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.686,"pull":0.942,"start":1.372},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":28.477,"end_s":32.378,"causes_s":{"pull":0.942,"start":2.959}}]},
    {"id":"image:127.0.0.1:5000/store","start_s":29.164,"end_s":30.103,"parent":"workload:store/store","facts":{"digest":"sha256:a010dc489d5bd945fb59af3a55ea07a73797824dcfbd3c7f45f66dd03ad9857c","size":"43665280","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":29.163,"end_s":30.105}],"by_node_s":{"node-1":0.942}},
    {"id":"command:helm install queue","start_s":32.462,"end_s":38.46,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:queue/queue","start_s":32.462,"end_s":38.46,"parent":"command:helm install queue","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":32.477,"end_s":37.477,"whole_seconds":true},{"seen_in":"workloads","start_s":32.477,"end_s":37.477,"whole_seconds":true}]},
    {"id":"workload:queue/queue","start_s":32.477,"end_s":37.477,"whole_seconds":true,"parent":"release:queue/queue","facts":{"grace period":"30 s","image":"127.0.0.1:5000/queue:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.897,"pull":1.231,"start":2.872},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":32.477,"end_s":38.415,"causes_s":{"pull":1.231,"start":4.707}}]},
    {"id":"image:127.0.0.1:5000/queue","start_s":33.375,"end_s":34.604,"parent":"workload:queue/queue","facts":{"digest":"sha256:e766b9821aae8b67fcbcf64b71314f53d800579c9d8239189fc3433240f60341","size":"43389946","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":33.375,"end_s":34.605}],"by_node_s":{"node-1":1.23}},
    {"id":"command:helm install api","start_s":38.464,"end_s":43.646,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:api/api","start_s":38.464,"end_s":43.646,"parent":"command:helm install api","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":38.477,"end_s":43.477,"whole_seconds":true},{"seen_in":"workloads","start_s":38.477,"end_s":43.477,"whole_seconds":true}]},
    {"id":"workload:api/api","start_s":38.477,"end_s":41.477,"whole_seconds":true,"parent":"release:api/api","facts":{"grace period":"30 s","image":"127.0.0.1:5000/api:1.0","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":1.0,"pull":0.487,"start":1.513},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":38.477,"end_s":40.573,"causes_s":{"pull":0.81,"start":1.285}}]},
    {"id":"workload:api/api-migrate","start_s":38.477,"end_s":43.477,"whole_seconds":true,"parent":"release:api/api","facts":{"grace period":"30 s","image":"127.0.0.1:5000/api:1.0","requests":"none"},"causes_s":{"scheduling":0.0,"volume":1.0,"pull":0.508,"start":3.492},"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":38.477,"end_s":42.503,"causes_s":{"pull":0.508,"start":3.518}}]},
    {"id":"image:127.0.0.1:5000/api","start_s":39.205,"end_s":40.01,"parent":"workload:api/api","facts":{"digest":"sha256:730f9441df8b08c9e85cee5dd4da25e0dffb68fae9c7006148900f3961dce888","size":"28385387","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":39.205,"end_s":40.015}],"by_node_s":{"node-1":0.81}},
    {"id":"workload:metrics/metrics","start_s":43.477,"end_s":49.477,"whole_seconds":true,"parent":"release:metrics/metrics","facts":{"grace period":"30 s","image":"127.0.0.1:5000/metrics:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":1.0,"volume":1.931,"pull":0.798,"start":2.271},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":44.477,"end_s":49.567,"causes_s":{"pull":0.798,"start":4.292}}]},
    {"id":"command:helm install metrics","start_s":43.648,"end_s":49.597,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:metrics/metrics","start_s":43.648,"end_s":49.597,"parent":"command:helm install metrics","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":43.477,"end_s":49.477,"whole_seconds":true},{"seen_in":"workloads","start_s":43.477,"end_s":49.477,"whole_seconds":true}]},
    {"id":"image:127.0.0.1:5000/metrics","start_s":46.409,"end_s":47.203,"parent":"workload:metrics/metrics","facts":{"digest":"sha256:0003e058a9a476f06abb0d17ab8ce73b01f1282f89993511c940fbf8fdc9f5b0","size":"23383883","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":46.409,"end_s":47.206}],"by_node_s":{"node-1":0.797}}]
  seen_in: ["containerd", "events", "helm", "helm-secrets", "kubeadm", "kubelet", "pods", "resources", "shell", "workloads"]
  components: {"containerd": {"version":"1.7.24~ds1","first_s":-0.044,"last_s":47.27,"nodes":1},
    "etcd": {"version":"3.5.16","first_s":10.705,"last_s":20.751,"nodes":1,"fresh":true,"settings":{"election-timeout":"1s"}},
    "kube-apiserver": {"version":"1.34.3","first_s":10.812,"last_s":44.356,"nodes":1,"fresh":true},
    "kube-controller-manager": {"first_s":11.643,"last_s":25.815,"nodes":1}, "kube-scheduler": {"first_s":13.039,"last_s":17.663,"nodes":1},
    "kubelet": {"version":"1.34.3","first_s":9.522,"last_s":49.567,"nodes":1,"restarts":[{"offset_s":15.912}]}}
  symptoms: [{"name":"election","component":"etcd","offset_s":10.841,"count":1},
    {"name":"slow apply","component":"etcd","offset_s":14.587,"count":1,"worst_s":0.176}]
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"boot-10.tar.xz","id":"ed417a2a2770"}
  started_at: "2026-12-26T11:23:17.369013Z"
  milestones: {"containerd.ready": 0.0, "kubelet.started": 11.762, "etcd.started": 12.839, "apiserver.started": 12.853, "etcd.leader_elected": 13.075,
    "etcd.serving": 13.078, "apiserver.serving": 15.294, "node.registered": 15.69, "service:default/kubernetes": 17.225, "service:kube-system/kube-dns": 18.27,
    "controller_manager.leading": 19.265, "scheduler.leading": 19.309, "crd:network.example.com/v1": 19.664, "node.ready": 27.874,
    "crd:certs.example.com/v1": 28.629, "service:certs/certs": 28.893, "service:store/store": 32.863, "service:queue/queue": 36.935, "service:api/api": 41.893,
    "crd:metrics.example.com/v1": 47.937, "crds.registered": 47.937, "service:metrics/metrics": 48.145, "services.allocated": 48.145}
  activities: [{"id":"command:kubeadm init","start_s":0.025,"end_s":18.867,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"phase:kubeadm/init","start_s":0.079,"end_s":0.079,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/preflight","start_s":0.079,"end_s":9.392,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"image:127.0.0.1:5000/kube-apiserver","start_s":0.173,"end_s":2.983,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:926561e958e9756798068570e11773db0ed1503f4734910be7f85169e132f4e4","size":"33333297","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-controller-manager","start_s":2.984,"end_s":4.578,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:a703962212726f3c4df1def3a6333e4a09c9a1cf943893a060035138f8589dee","size":"28471876","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-scheduler","start_s":4.58,"end_s":5.892,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:7559558fbc9472c5ba65b08c3a03e7e65ba052bbc336eab992fe22bdd7222601","size":"21867946","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/kube-proxy","start_s":5.894,"end_s":6.945,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:55aa727c7757fc5c78491b2c8eb0a0425d183cc668b1a1ef4a73d93d649b5a74","size":"20305788","tag":"v1.34.3"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/coredns","start_s":6.948,"end_s":8.515,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:5e191dec14625b7afcce6160e7dc5362beeb889b6e21dbef571683f51b0dba66","size":"21085319","tag":"v1.8.4"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/pause","start_s":8.518,"end_s":8.558,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:38b7f8f7d2a1c35601f5363d45424a5ee2716766ef074784fc2c7efdf6e158ab","size":"3376667","tag":"3.10.1"},"seen_in":"containerd"},
    {"id":"image:127.0.0.1:5000/etcd","start_s":8.559,"end_s":9.391,"parent":"phase:kubeadm/preflight","facts":{"digest":"sha256:5d31e0e853a2d6fa0fd66b6cfc12d9d0359742ff993f2db9c5c6cc7d4dd3fcea","size":"13654984","tag":"3.5.16-0"},"seen_in":"containerd"},
    {"id":"phase:kubeadm/certs","start_s":9.392,"end_s":10.77,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubeconfig","start_s":10.77,"end_s":11.395,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/etcd","start_s":11.395,"end_s":11.401,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/control-plane","start_s":11.401,"end_s":11.411,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-start","start_s":11.411,"end_s":11.424,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/wait-control-plane","start_s":11.424,"end_s":11.425,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet-check","start_s":11.425,"end_s":12.436,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/control-plane-check","start_s":12.436,"end_s":17.458,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"resource:node/node-1","start_s":14.631,"end_s":27.631,"whole_seconds":true,"parent":null,"facts":{},"seen_in":"resources"},
    {"id":"phase:kubeadm/upload-config","start_s":17.458,"end_s":17.486,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/kubelet","start_s":17.486,"end_s":17.51,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/upload-certs","start_s":17.51,"end_s":17.512,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/mark-control-plane","start_s":17.512,"end_s":17.532,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/bootstrap-token","start_s":17.532,"end_s":17.852,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"workload:kube-system/coredns","start_s":17.631,"end_s":35.631,"whole_seconds":true,"parent":null,"facts":{"grace period":"30 s","image":"127.0.0.1:5000/coredns:v1.8.4","probe's initial delay":"0 s","replicas":"2","requests":"cpu 100m, memory 70Mi","strategy":"RollingUpdate"},"causes_s":{"scheduling":10.0,"start":8.0},"probe_period_s":10.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":25.631,"end_s":28.511,"causes_s":{"pull":0.0,"start":2.88}}]},
    {"id":"workload:kube-system/kube-proxy","start_s":17.631,"end_s":26.631,"whole_seconds":true,"parent":null,"facts":{"grace period":"30 s","image":"127.0.0.1:5000/kube-proxy:v1.34.3","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":7.0,"volume":2.0},"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":24.631,"end_s":27.903,"causes_s":{"pull":0.0,"start":3.272}}]},
    {"id":"phase:kubeadm/kubelet-finalize","start_s":17.852,"end_s":18.271,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"phase:kubeadm/addons","start_s":18.271,"end_s":18.854,"parent":"command:kubeadm init","facts":{},"seen_in":"kubeadm"},
    {"id":"command:kubectl -n kube-system patch ds kube-proxy","start_s":18.867,"end_s":19.167,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"command:helm install network","start_s":19.167,"end_s":28.481,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:network/network","start_s":19.167,"end_s":28.481,"parent":"command:helm install network","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":19.631,"end_s":27.631,"whole_seconds":true},{"seen_in":"workloads","start_s":19.631,"end_s":27.631,"whole_seconds":true}]},
    {"id":"workload:network/network","start_s":19.631,"end_s":27.631,"whole_seconds":true,"parent":"release:network/network","facts":{"grace period":"30 s","image":"127.0.0.1:5000/network:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":6.0,"volume":0.787,"pull":0.703,"start":0.51},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":25.631,"end_s":27.491,"causes_s":{"pull":0.703,"start":1.157}}]},
    {"id":"image:127.0.0.1:5000/network","start_s":26.423,"end_s":27.12,"parent":"workload:network/network","facts":{"digest":"sha256:e589e1b91ae6408273647c00f20b298fd41c56f9697ab8b670cf910b82814a10","size":"23383888","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":26.418,"end_s":27.121}],"by_node_s":{"node-1":0.703}},
    {"id":"command:helm install certs","start_s":28.49,"end_s":32.543,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:certs/certs","start_s":28.49,"end_s":32.543,"parent":"command:helm install certs","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":28.631,"end_s":31.631,"whole_seconds":true},{"seen_in":"workloads","start_s":28.631,"end_s":31.631,"whole_seconds":true}]},
    {"id":"workload:certs/certs","start_s":28.631,"end_s":31.631,"whole_seconds":true,"parent":"release:certs/certs","facts":{"grace period":"30 s","image":"127.0.0.1:5000/certs:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.886,"pull":0.605,"start":1.509},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":28.631,"end_s":30.503,"causes_s":{"pull":0.605,"start":1.267}}]},
    {"id":"image:127.0.0.1:5000/certs","start_s":29.52,"end_s":30.121,"parent":"workload:certs/certs","facts":{"digest":"sha256:72eaa1c959148788b065afc7658a1357d4111184e8f6ec35e808cc5d05a3c275","size":"18382385","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":29.518,"end_s":30.122}],"by_node_s":{"node-1":0.604}},
    {"id":"command:helm install store","start_s":32.549,"end_s":36.536,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:store/store","start_s":32.549,"end_s":36.536,"parent":"command:helm install store","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":32.631,"end_s":35.631,"whole_seconds":true},{"seen_in":"workloads","start_s":32.631,"end_s":35.631,"whole_seconds":true}]},
    {"id":"workload:store/store","start_s":32.631,"end_s":35.631,"whole_seconds":true,"parent":"release:store/store","facts":{"grace period":"30 s","image":"127.0.0.1:5000/store:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.711,"pull":1.004,"start":1.285},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":32.631,"end_s":35.115,"causes_s":{"pull":1.004,"start":1.48}}]},
    {"id":"image:127.0.0.1:5000/store","start_s":33.343,"end_s":34.344,"parent":"workload:store/store","facts":{"digest":"sha256:a010dc489d5bd945fb59af3a55ea07a73797824dcfbd3c7f45f66dd03ad9857c","size":"43665280","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":33.343,"end_s":34.346}],"by_node_s":{"node-1":1.003}},
    {"id":"command:helm install queue","start_s":36.539,"end_s":41.59,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:queue/queue","start_s":36.539,"end_s":41.59,"parent":"command:helm install queue","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":36.631,"end_s":40.631,"whole_seconds":true},{"seen_in":"workloads","start_s":36.631,"end_s":40.631,"whole_seconds":true}]},
    {"id":"workload:queue/queue","start_s":36.631,"end_s":40.631,"whole_seconds":true,"parent":"release:queue/queue","facts":{"grace period":"30 s","image":"127.0.0.1:5000/queue:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.78,"pull":1.314,"start":1.906},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":36.631,"end_s":39.543,"causes_s":{"pull":1.314,"start":1.598}}]},
    {"id":"image:127.0.0.1:5000/queue","start_s":37.412,"end_s":38.724,"parent":"workload:queue/queue","facts":{"digest":"sha256:e766b9821aae8b67fcbcf64b71314f53d800579c9d8239189fc3433240f60341","size":"43389946","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":37.412,"end_s":38.725}],"by_node_s":{"node-1":1.313}},
    {"id":"command:helm install api","start_s":41.595,"end_s":47.809,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:api/api","start_s":41.595,"end_s":47.809,"parent":"command:helm install api","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":41.631,"end_s":47.631,"whole_seconds":true},{"seen_in":"workloads","start_s":41.631,"end_s":47.631,"whole_seconds":true}]},
    {"id":"workload:api/api","start_s":41.631,"end_s":45.631,"whole_seconds":true,"parent":"release:api/api","facts":{"grace period":"30 s","image":"127.0.0.1:5000/api:1.0","probe's initial delay":"0 s","replicas":"2","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":1.036,"pull":0.964,"start":2.0},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":41.631,"end_s":44.743,"causes_s":{"pull":0.964,"start":2.148}}]},
    {"id":"workload:api/api-migrate","start_s":41.631,"end_s":47.631,"whole_seconds":true,"parent":"release:api/api","facts":{"grace period":"30 s","image":"127.0.0.1:5000/api:1.0","requests":"none"},"causes_s":{"scheduling":0.0,"volume":1.145,"pull":0.855,"start":4.0},"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":41.631,"end_s":44.743,"causes_s":{"pull":0.855,"start":2.257}}]},
    {"id":"image:127.0.0.1:5000/api","start_s":42.558,"end_s":43.519,"parent":"workload:api/api","facts":{"digest":"sha256:730f9441df8b08c9e85cee5dd4da25e0dffb68fae9c7006148900f3961dce888","size":"28385387","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":42.557,"end_s":43.52}],"by_node_s":{"node-1":0.963}},
    {"id":"workload:metrics/metrics","start_s":47.631,"end_s":51.631,"whole_seconds":true,"parent":"release:metrics/metrics","facts":{"grace period":"30 s","image":"127.0.0.1:5000/metrics:1.0","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"RollingUpdate"},"causes_s":{"scheduling":0.0,"volume":0.955,"pull":0.645,"start":2.4},"probe_period_s":1.0,"seen_in":"pods","other_times":[{"seen_in":"kubelet","start_s":47.631,"end_s":51.695,"causes_s":{"pull":0.646,"start":3.418}}]},
    {"id":"command:helm install metrics","start_s":47.813,"end_s":51.76,"parent":null,"facts":{},"seen_in":"shell"},
    {"id":"release:metrics/metrics","start_s":47.813,"end_s":51.76,"parent":"command:helm install metrics","facts":{},"seen_in":"helm","other_times":[{"seen_in":"helm-secrets","start_s":47.631,"end_s":51.631,"whole_seconds":true},{"seen_in":"workloads","start_s":47.631,"end_s":51.631,"whole_seconds":true}]},
    {"id":"image:127.0.0.1:5000/metrics","start_s":48.587,"end_s":49.23,"parent":"workload:metrics/metrics","facts":{"digest":"sha256:0003e058a9a476f06abb0d17ab8ce73b01f1282f89993511c940fbf8fdc9f5b0","size":"23383883","tag":"1.0"},"seen_in":"containerd","other_times":[{"seen_in":"events","start_s":48.586,"end_s":49.231}],"by_node_s":{"node-1":0.645}}]
  seen_in: ["containerd", "events", "helm", "helm-secrets", "kubeadm", "kubelet", "pods", "resources", "shell", "workloads"]
  components: {"containerd": {"version":"1.7.24~ds1","first_s":-0.055,"last_s":49.296,"nodes":1},
    "etcd": {"version":"3.5.16","first_s":12.839,"last_s":33.67,"nodes":1,"fresh":true,"settings":{"election-timeout":"1s"}},
    "kube-apiserver": {"version":"1.34.3","first_s":12.853,"last_s":48.145,"nodes":1,"fresh":true},
    "kube-controller-manager": {"first_s":13.553,"last_s":29.588,"nodes":1}, "kube-scheduler": {"first_s":15.514,"last_s":19.829,"nodes":1},
    "kubelet": {"version":"1.34.3","first_s":11.762,"last_s":51.695,"nodes":1,"restarts":[{"offset_s":18.058}]}}
  symptoms: [{"name":"election","component":"etcd","offset_s":13.074,"count":1}]
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
original_times:
  "apiserver.serving": {"after":"etcd.serving","usual":2.33,"runs":10}
  "apiserver.started": {"after":"kubelet.started","usual":1.28,"runs":10}
  "containerd.ready": {"after":"containerd.ready","usual":0.0,"runs":10}
  "controller_manager.leading": {"after":"apiserver.serving","usual":3.699,"runs":10}
  "crd:certs.example.com/v1": {"after":"node.ready","usual":0.741,"runs":10}
  "crd:metrics.example.com/v1": {"after":"service:api/api","usual":6.354,"runs":10}
  "crd:network.example.com/v1": {"after":"service:kube-system/kube-dns","usual":0.889,"runs":10}
  "etcd.leader_elected": {"after":"etcd.started","usual":0.322,"runs":10}
  "etcd.serving": {"after":"etcd.leader_elected","usual":0.003,"runs":10}
  "etcd.started": {"after":"kubelet.started","usual":1.219,"runs":10}
  "image:127.0.0.1:5000/api": {"after":"image:127.0.0.1:5000/api","usual":0.96,"runs":10}
  "image:127.0.0.1:5000/certs": {"after":"image:127.0.0.1:5000/certs","usual":0.531,"runs":10}
  "image:127.0.0.1:5000/coredns": {"after":"image:127.0.0.1:5000/coredns","usual":1.21,"runs":10}
  "image:127.0.0.1:5000/etcd": {"after":"image:127.0.0.1:5000/etcd","usual":0.764,"runs":10}
  "image:127.0.0.1:5000/kube-apiserver": {"after":"image:127.0.0.1:5000/kube-apiserver","usual":2.049,"runs":10}
  "image:127.0.0.1:5000/kube-controller-manager": {"after":"image:127.0.0.1:5000/kube-controller-manager","usual":1.773,"runs":10}
  "image:127.0.0.1:5000/kube-proxy": {"after":"image:127.0.0.1:5000/kube-proxy","usual":1.089,"runs":10}
  "image:127.0.0.1:5000/kube-scheduler": {"after":"image:127.0.0.1:5000/kube-scheduler","usual":1.287,"runs":10}
  "image:127.0.0.1:5000/metrics": {"after":"image:127.0.0.1:5000/metrics","usual":0.701,"runs":10}
  "image:127.0.0.1:5000/network": {"after":"image:127.0.0.1:5000/network","usual":0.695,"runs":10}
  "image:127.0.0.1:5000/queue": {"after":"image:127.0.0.1:5000/queue","usual":1.327,"runs":10}
  "image:127.0.0.1:5000/store": {"after":"image:127.0.0.1:5000/store","usual":0.999,"runs":10}
  "kubelet.started": {"after":"containerd.ready","usual":11.684,"runs":10}
  "node.ready": {"after":"controller_manager.leading","usual":8.608,"runs":10}
  "node.registered": {"after":"apiserver.serving","usual":0.297,"runs":10}
  "phase:kubeadm/addons": {"after":"phase:kubeadm/addons","usual":0.567,"runs":10}
  "phase:kubeadm/certs": {"after":"phase:kubeadm/certs","usual":1.215,"runs":10}
  "phase:kubeadm/control-plane-check": {"after":"phase:kubeadm/control-plane-check","usual":5.769,"runs":10}
  "phase:kubeadm/kubeconfig": {"after":"phase:kubeadm/kubeconfig","usual":0.621,"runs":10}
  "phase:kubeadm/kubelet-check": {"after":"phase:kubeadm/kubelet-check","usual":1.007,"runs":10}
  "release:api/api": {"after":"release:api/api","usual":1.105,"runs":10}
  "release:certs/certs": {"after":"release:certs/certs","usual":1.007,"runs":10}
  "release:metrics/metrics": {"after":"release:metrics/metrics","usual":0.984,"runs":10}
  "release:network/network": {"after":"release:network/network","usual":0.631,"runs":10}
  "release:queue/queue": {"after":"release:queue/queue","usual":1.017,"runs":10}
  "release:store/store": {"after":"release:store/store","usual":0.98,"runs":10}
  "scheduler.leading": {"after":"apiserver.serving","usual":4.663,"runs":10}
  "service:api/api": {"after":"service:queue/queue","usual":6.157,"runs":10}
  "service:certs/certs": {"after":"crd:certs.example.com/v1","usual":0.369,"runs":10}
  "service:default/kubernetes": {"after":"apiserver.serving","usual":2.133,"runs":10}
  "service:kube-system/kube-dns": {"after":"service:default/kubernetes","usual":1.045,"runs":10}
  "service:metrics/metrics": {"after":"crd:metrics.example.com/v1","usual":0.305,"runs":9}
  "service:queue/queue": {"after":"service:store/store","usual":4.038,"runs":10}
  "service:store/store": {"after":"service:certs/certs","usual":3.586,"runs":10}
  "span": {"after":"release:metrics/metrics","usual":54.929,"runs":10}
  "workload:api/api": {"after":"workload:api/api","usual":2.93,"runs":10}
  "workload:api/api-migrate": {"after":"workload:api/api-migrate","usual":5.194,"runs":10}
  "workload:certs/certs": {"after":"workload:certs/certs","usual":2.107,"runs":10}
  "workload:kube-system/coredns": {"after":"workload:kube-system/coredns","usual":15.5,"runs":10}
  "workload:kube-system/kube-proxy": {"after":"workload:kube-system/kube-proxy","usual":7.0,"runs":10}
  "workload:metrics/metrics": {"after":"workload:metrics/metrics","usual":2.993,"runs":10}
  "workload:network/network": {"after":"workload:network/network","usual":6.989,"runs":10}
  "workload:queue/queue": {"after":"workload:queue/queue","usual":3.878,"runs":10}
  "workload:store/store": {"after":"workload:store/store","usual":2.144,"runs":10}
end: true
