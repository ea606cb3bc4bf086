# A bootgate baseline of 10 runs. `bootgate update` writes it; change policy in a scenario.
# The newest run: run-013 (589ec4e6327a)
# Versions: etcd 3.5.16, kube-apiserver 1.31.4
#
# A step fails over its limit. A slowdown under the floor, 0.40 s, never does.
#      usual     limit   catches  step
#     0.10 s    1.10 s   +1.00 s  etcd.started → apiserver.started
#     0.50 s    1.50 s   +1.00 s  etcd.started → etcd.leader_elected
#     0.00 s    1.00 s   +1.00 s  etcd.leader_elected → etcd.serving
#     1.00 s    2.20 s   +1.20 s  etcd.serving → apiserver.serving
#     1.80 s    3.10 s   +1.30 s  apiserver.serving → service:default/kubernetes
#     0.30 s    0.70 s   +0.40 s  service:default/kubernetes → service:kube-system/kube-dns
#     1.30 s    1.90 s   +0.60 s  service:kube-system/kube-dns → crd:gateway.networking.k8s.io/v1 and 2 more
#     1.00 s    1.60 s   +0.60 s  crd:gateway.networking.k8s.io/v1beta1 → crd:cilium.io/v2 and 1 more
#     1.50 s    2.40 s   +0.90 s  crd:cilium.io/v2alpha1 → crd:monitoring.coreos.com/v1 and 2 more
#     1.40 s    2.20 s   +0.80 s  crd:cilium.io/v2alpha1 → crd:acme.cert-manager.io/v1 and 3 more
#     1.10 s    1.70 s   +0.60 s  service:cert-manager/cert-manager → service:ingress-nginx/ingress-nginx-controller-admission and 1 more
#     1.30 s    1.80 s   +0.50 s  service:ingress-nginx/ingress-nginx-controller → crd:pxc.percona.com/v1 and 1 more
#     1.10 s    1.60 s   +0.50 s  service:apps/mysql → service:apps/api and 1 more
#     7.90 s    9.60 s   +1.70 s  the whole span, service:default/kubernetes → service:apps/web
#
format: 4
runs:
- run: {"name":"run-001","id":"75fa50b1ada4"}
  started_at: "2026-12-25T20:28:33.818915Z"
  milestones: {"etcd.started": 0.0, "apiserver.started": 0.084, "etcd.leader_elected": 0.712, "etcd.serving": 0.714, "apiserver.serving": 2.273,
    "service:default/kubernetes": 4.503, "service:kube-system/kube-dns": 4.817, "crd:gateway.networking.k8s.io/v1": 6.13,
    "crd:gateway.envoyproxy.io/v1alpha1": 6.153, "crd:gateway.networking.k8s.io/v1beta1": 6.174, "crd:cilium.io/v2": 7.219, "crd:cilium.io/v2alpha1": 7.245,
    "crd:monitoring.coreos.com/v1": 8.673, "service:monitoring/grafana": 8.744, "service:monitoring/prometheus": 8.773, "crd:cert-manager.io/v1": 8.919,
    "crd:acme.cert-manager.io/v1": 8.924, "service:cert-manager/cert-manager": 8.975, "service:cert-manager/cert-manager-webhook": 8.982,
    "service:ingress-nginx/ingress-nginx-controller-admission": 10.167, "service:ingress-nginx/ingress-nginx-controller": 10.172, "crd:pxc.percona.com/v1": 11.517,
    "crds.registered": 11.517, "service:apps/mysql": 11.544, "service:apps/web": 12.544, "service:apps/api": 12.569, "services.allocated": 12.569}
  components: {"etcd": {"version":"3.5.16","first_s":0.0,"last_s":0.717,"nodes":1,"fresh":true,"settings":{"election-timeout":"1s"}},
    "kube-apiserver": {"version":"1.31.4","first_s":0.084,"last_s":12.569,"nodes":1,"fresh":true}}
  symptoms: [{"name":"election","component":"etcd","offset_s":0.712,"count":1}]
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"run-004","id":"f3d929cd6dd8"}
  started_at: "2026-12-25T20:28:45.730979Z"
  milestones: {"etcd.started": 0.0, "apiserver.started": 0.039, "etcd.leader_elected": 0.206, "etcd.serving": 0.208, "apiserver.serving": 1.475,
    "service:default/kubernetes": 3.206, "service:kube-system/kube-dns": 3.508, "crd:gateway.envoyproxy.io/v1alpha1": 4.698,
    "crd:gateway.networking.k8s.io/v1": 4.707, "crd:gateway.networking.k8s.io/v1beta1": 4.721, "crd:cilium.io/v2": 5.862, "crd:cilium.io/v2alpha1": 5.873,
    "crd:acme.cert-manager.io/v1": 7.292, "crd:cert-manager.io/v1": 7.31, "service:cert-manager/cert-manager": 7.361,
    "service:cert-manager/cert-manager-webhook": 7.367, "crd:monitoring.coreos.com/v1": 7.579, "service:monitoring/grafana": 7.624,
    "service:monitoring/prometheus": 7.639, "service:ingress-nginx/ingress-nginx-controller": 8.481,
    "service:ingress-nginx/ingress-nginx-controller-admission": 8.487, "crd:pxc.percona.com/v1": 9.708, "crds.registered": 9.708, "service:apps/mysql": 9.722,
    "service:apps/api": 10.798, "service:apps/web": 10.801, "services.allocated": 10.801}
  components: {"etcd": {"version":"3.5.16","first_s":0.0,"last_s":0.209,"nodes":1,"fresh":true,"settings":{"election-timeout":"1s"}},
    "kube-apiserver": {"version":"1.31.4","first_s":0.039,"last_s":10.801,"nodes":1,"fresh":true}}
  symptoms: [{"name":"election","component":"etcd","offset_s":0.206,"count":1}]
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"run-005","id":"e3f7b5bf5666"}
  started_at: "2026-12-25T20:28:48.924597Z"
  milestones: {"etcd.started": 0.0, "apiserver.started": 0.061, "etcd.leader_elected": 0.115, "etcd.serving": 0.117, "apiserver.serving": 1.318,
    "service:default/kubernetes": 3.037, "service:kube-system/kube-dns": 3.316, "crd:gateway.envoyproxy.io/v1alpha1": 4.536,
    "crd:gateway.networking.k8s.io/v1beta1": 4.538, "crd:gateway.networking.k8s.io/v1": 4.55, "crd:cilium.io/v2": 5.562, "crd:cilium.io/v2alpha1": 5.575,
    "crd:acme.cert-manager.io/v1": 6.79, "crd:cert-manager.io/v1": 6.799, "service:cert-manager/cert-manager": 6.818,
    "service:cert-manager/cert-manager-webhook": 6.834, "crd:monitoring.coreos.com/v1": 7.116, "service:monitoring/prometheus": 7.137,
    "service:monitoring/grafana": 7.14, "service:ingress-nginx/ingress-nginx-controller-admission": 8.01, "service:ingress-nginx/ingress-nginx-controller": 8.014,
    "crd:pxc.percona.com/v1": 9.342, "crds.registered": 9.342, "service:apps/mysql": 9.371, "service:apps/web": 10.331, "service:apps/api": 10.35,
    "services.allocated": 10.35}
  components: {"etcd": {"version":"3.5.16","first_s":0.0,"last_s":0.119,"nodes":1,"fresh":true,"settings":{"election-timeout":"1s"}},
    "kube-apiserver": {"version":"1.31.4","first_s":0.061,"last_s":10.35,"nodes":1,"fresh":true}}
  symptoms: [{"name":"election","component":"etcd","offset_s":0.115,"count":1}]
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"run-006","id":"ba1422fc965d"}
  started_at: "2026-12-25T20:28:51.905718Z"
  milestones: {"etcd.started": 0.0, "apiserver.started": 0.051, "etcd.leader_elected": 0.608, "etcd.serving": 0.609, "apiserver.serving": 1.611,
    "service:default/kubernetes": 3.321, "service:kube-system/kube-dns": 3.58, "crd:gateway.networking.k8s.io/v1": 4.887,
    "crd:gateway.networking.k8s.io/v1beta1": 4.895, "crd:gateway.envoyproxy.io/v1alpha1": 4.906, "crd:cilium.io/v2": 5.984, "crd:cilium.io/v2alpha1": 5.99,
    "crd:monitoring.coreos.com/v1": 7.617, "crd:cert-manager.io/v1": 7.666, "crd:acme.cert-manager.io/v1": 7.671, "service:monitoring/prometheus": 7.692,
    "service:monitoring/grafana": 7.701, "service:cert-manager/cert-manager": 7.759, "service:cert-manager/cert-manager-webhook": 7.762,
    "service:ingress-nginx/ingress-nginx-controller": 9.037, "service:ingress-nginx/ingress-nginx-controller-admission": 9.043, "crd:pxc.percona.com/v1": 10.227,
    "crds.registered": 10.227, "service:apps/mysql": 10.25, "service:apps/web": 11.309, "service:apps/api": 11.323, "services.allocated": 11.323}
  components: {"etcd": {"version":"3.5.16","first_s":0.0,"last_s":0.61,"nodes":1,"fresh":true,"settings":{"election-timeout":"1s"}},
    "kube-apiserver": {"version":"1.31.4","first_s":0.051,"last_s":11.323,"nodes":1,"fresh":true}}
  symptoms: [{"name":"election","component":"etcd","offset_s":0.608,"count":1}]
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"run-007","id":"4ba268b71434"}
  started_at: "2026-12-25T20:28:57.192063Z"
  milestones: {"etcd.started": 0.0, "apiserver.started": 0.038, "etcd.leader_elected": 1.009, "etcd.serving": 1.01, "apiserver.serving": 1.828,
    "service:default/kubernetes": 3.677, "service:kube-system/kube-dns": 4.032, "crd:gateway.envoyproxy.io/v1alpha1": 5.49,
    "crd:gateway.networking.k8s.io/v1": 5.494, "crd:gateway.networking.k8s.io/v1beta1": 5.502, "crd:cilium.io/v2": 6.569, "crd:cilium.io/v2alpha1": 6.584,
    "crd:cert-manager.io/v1": 8.094, "crd:acme.cert-manager.io/v1": 8.106, "service:cert-manager/cert-manager-webhook": 8.141,
    "service:cert-manager/cert-manager": 8.145, "crd:monitoring.coreos.com/v1": 8.176, "service:monitoring/grafana": 8.229, "service:monitoring/prometheus": 8.232,
    "service:ingress-nginx/ingress-nginx-controller-admission": 9.521, "service:ingress-nginx/ingress-nginx-controller": 9.526, "crd:pxc.percona.com/v1": 10.752,
    "crds.registered": 10.752, "service:apps/mysql": 10.786, "service:apps/web": 11.947, "service:apps/api": 11.948, "services.allocated": 11.948}
  components: {"etcd": {"version":"3.5.16","first_s":0.0,"last_s":1.011,"nodes":1,"fresh":true,"settings":{"election-timeout":"1s"}},
    "kube-apiserver": {"version":"1.31.4","first_s":0.038,"last_s":11.948,"nodes":1,"fresh":true}}
  symptoms: [{"name":"election","component":"etcd","offset_s":1.009,"count":1}]
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"run-008","id":"b77a11a58821"}
  started_at: "2026-12-25T20:29:00.821374Z"
  milestones: {"etcd.started": 0.0, "apiserver.started": 0.106, "etcd.leader_elected": 0.308, "etcd.serving": 0.31, "apiserver.serving": 1.515,
    "service:default/kubernetes": 3.638, "service:kube-system/kube-dns": 3.97, "crd:gateway.networking.k8s.io/v1beta1": 5.492,
    "crd:gateway.envoyproxy.io/v1alpha1": 5.505, "crd:gateway.networking.k8s.io/v1": 5.525, "crd:cilium.io/v2": 6.727, "crd:cilium.io/v2alpha1": 6.744,
    "crd:cert-manager.io/v1": 8.089, "crd:acme.cert-manager.io/v1": 8.098, "service:cert-manager/cert-manager-webhook": 8.135,
    "service:cert-manager/cert-manager": 8.143, "crd:monitoring.coreos.com/v1": 8.217, "service:monitoring/grafana": 8.267, "service:monitoring/prometheus": 8.267,
    "service:ingress-nginx/ingress-nginx-controller-admission": 9.25, "service:ingress-nginx/ingress-nginx-controller": 9.26, "crd:pxc.percona.com/v1": 10.632,
    "crds.registered": 10.632, "service:apps/mysql": 10.666, "service:apps/web": 11.687, "service:apps/api": 11.691, "services.allocated": 11.691}
  components: {"etcd": {"version":"3.5.16","first_s":0.0,"last_s":0.311,"nodes":1,"fresh":true,"settings":{"election-timeout":"1s"}},
    "kube-apiserver": {"version":"1.31.4","first_s":0.106,"last_s":11.691,"nodes":1,"fresh":true}}
  symptoms: [{"name":"election","component":"etcd","offset_s":0.308,"count":1}]
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"run-009","id":"cfce7c9ac280"}
  started_at: "2026-12-25T20:29:04.505084Z"
  milestones: {"etcd.started": 0.0, "apiserver.started": 0.066, "etcd.leader_elected": 1.013, "etcd.serving": 1.017, "apiserver.serving": 1.926,
    "service:default/kubernetes": 4.059, "service:kube-system/kube-dns": 4.278, "crd:gateway.envoyproxy.io/v1alpha1": 5.517,
    "crd:gateway.networking.k8s.io/v1": 5.531, "crd:gateway.networking.k8s.io/v1beta1": 5.555, "crd:cilium.io/v2": 6.565, "crd:cilium.io/v2alpha1": 6.585,
    "crd:monitoring.coreos.com/v1": 7.76, "service:monitoring/grafana": 7.849, "service:monitoring/prometheus": 7.867, "crd:acme.cert-manager.io/v1": 7.874,
    "crd:cert-manager.io/v1": 7.888, "service:cert-manager/cert-manager-webhook": 7.936, "service:cert-manager/cert-manager": 7.939,
    "service:ingress-nginx/ingress-nginx-controller-admission": 8.997, "service:ingress-nginx/ingress-nginx-controller": 8.999, "crd:pxc.percona.com/v1": 10.216,
    "crds.registered": 10.216, "service:apps/mysql": 10.239, "service:apps/web": 11.248, "service:apps/api": 11.25, "services.allocated": 11.25}
  components: {"etcd": {"version":"3.5.16","first_s":0.0,"last_s":1.018,"nodes":1,"fresh":true,"settings":{"election-timeout":"1s"}},
    "kube-apiserver": {"version":"1.31.4","first_s":0.066,"last_s":11.25,"nodes":1,"fresh":true}}
  symptoms: [{"name":"election","component":"etcd","offset_s":1.012,"count":1}]
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"run-010","id":"00ae515c0190"}
  started_at: "2026-12-25T20:29:09.824773Z"
  milestones: {"etcd.started": 0.0, "apiserver.started": 0.06, "etcd.leader_elected": 1.009, "etcd.serving": 1.011, "apiserver.serving": 1.913,
    "service:default/kubernetes": 3.638, "service:kube-system/kube-dns": 3.919, "crd:gateway.networking.k8s.io/v1": 5.328,
    "crd:gateway.envoyproxy.io/v1alpha1": 5.365, "crd:gateway.networking.k8s.io/v1beta1": 5.371, "crd:cilium.io/v2": 6.394, "crd:cilium.io/v2alpha1": 6.404,
    "crd:acme.cert-manager.io/v1": 7.974, "crd:cert-manager.io/v1": 7.986, "service:cert-manager/cert-manager": 8.01,
    "service:cert-manager/cert-manager-webhook": 8.019, "crd:monitoring.coreos.com/v1": 8.184, "service:monitoring/prometheus": 8.257,
    "service:monitoring/grafana": 8.265, "service:ingress-nginx/ingress-nginx-controller-admission": 9.029,
    "service:ingress-nginx/ingress-nginx-controller": 9.035, "crd:pxc.percona.com/v1": 10.194, "crds.registered": 10.194, "service:apps/mysql": 10.21,
    "service:apps/api": 11.353, "service:apps/web": 11.371, "services.allocated": 11.371}
  components: {"etcd": {"version":"3.5.16","first_s":0.0,"last_s":1.012,"nodes":1,"fresh":true,"settings":{"election-timeout":"1s"}},
    "kube-apiserver": {"version":"1.31.4","first_s":0.06,"last_s":11.371,"nodes":1,"fresh":true}}
  symptoms: [{"name":"election","component":"etcd","offset_s":1.009,"count":1}]
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"run-012","id":"97719d331ec5"}
  started_at: "2026-12-25T20:29:16.75803Z"
  milestones: {"etcd.started": 0.0, "apiserver.started": 0.067, "etcd.leader_elected": 0.206, "etcd.serving": 0.208, "apiserver.serving": 1.275,
    "service:default/kubernetes": 2.884, "service:kube-system/kube-dns": 3.188, "crd:gateway.networking.k8s.io/v1beta1": 4.359,
    "crd:gateway.envoyproxy.io/v1alpha1": 4.383, "crd:gateway.networking.k8s.io/v1": 4.4, "crd:cilium.io/v2alpha1": 5.205, "crd:cilium.io/v2": 5.211,
    "crd:acme.cert-manager.io/v1": 6.575, "crd:cert-manager.io/v1": 6.621, "service:cert-manager/cert-manager": 6.676, "crd:monitoring.coreos.com/v1": 6.729,
    "service:cert-manager/cert-manager-webhook": 6.743, "service:monitoring/prometheus": 6.77, "service:monitoring/grafana": 6.776,
    "service:ingress-nginx/ingress-nginx-controller-admission": 7.951, "service:ingress-nginx/ingress-nginx-controller": 7.955, "crd:pxc.percona.com/v1": 9.373,
    "crds.registered": 9.373, "service:apps/mysql": 9.397, "service:apps/web": 10.432, "service:apps/api": 10.436, "services.allocated": 10.436}
  components: {"etcd": {"version":"3.5.16","first_s":0.0,"last_s":0.209,"nodes":1,"fresh":true,"settings":{"election-timeout":"1s"}},
    "kube-apiserver": {"version":"1.31.4","first_s":0.067,"last_s":10.436,"nodes":1,"fresh":true}}
  symptoms: [{"name":"election","component":"etcd","offset_s":0.206,"count":1}]
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
- run: {"name":"run-013","id":"589ec4e6327a"}
  started_at: "2026-12-25T20:29:21.850437Z"
  milestones: {"etcd.started": 0.0, "apiserver.started": 0.056, "etcd.leader_elected": 0.405, "etcd.serving": 0.407, "apiserver.serving": 1.252,
    "service:default/kubernetes": 3.163, "service:kube-system/kube-dns": 3.601, "crd:gateway.networking.k8s.io/v1": 4.919,
    "crd:gateway.envoyproxy.io/v1alpha1": 4.923, "crd:gateway.networking.k8s.io/v1beta1": 4.938, "crd:cilium.io/v2": 5.948, "crd:cilium.io/v2alpha1": 5.968,
    "crd:monitoring.coreos.com/v1": 7.524, "crd:acme.cert-manager.io/v1": 7.568, "service:monitoring/grafana": 7.582, "crd:cert-manager.io/v1": 7.586,
    "service:monitoring/prometheus": 7.588, "service:cert-manager/cert-manager": 7.644, "service:cert-manager/cert-manager-webhook": 7.647,
    "service:ingress-nginx/ingress-nginx-controller": 8.742, "service:ingress-nginx/ingress-nginx-controller-admission": 8.749, "crd:pxc.percona.com/v1": 10.107,
    "crds.registered": 10.107, "service:apps/mysql": 10.133, "service:apps/api": 11.356, "service:apps/web": 11.375, "services.allocated": 11.375}
  components: {"etcd": {"version":"3.5.16","first_s":0.0,"last_s":0.41,"nodes":1,"fresh":true,"settings":{"election-timeout":"1s"}},
    "kube-apiserver": {"version":"1.31.4","first_s":0.056,"last_s":11.375,"nodes":1,"fresh":true}}
  symptoms: [{"name":"election","component":"etcd","offset_s":0.404,"count":1}]
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
original_times:
  "apiserver.serving": {"after":"etcd.serving","usual":1.034,"runs":10}
  "apiserver.started": {"after":"etcd.started","usual":0.06,"runs":10}
  "crd:acme.cert-manager.io/v1": {"after":"crd:cilium.io/v2","usual":1.419,"runs":9}
  "crd:cert-manager.io/v1": {"after":"crd:cilium.io/v2","usual":1.437,"runs":9}
  "crd:cilium.io/v2": {"after":"crd:gateway.envoyproxy.io/v1alpha1","usual":1.034,"runs":10}
  "crd:cilium.io/v2alpha1": {"after":"crd:gateway.envoyproxy.io/v1alpha1","usual":1.052,"runs":10}
  "crd:gateway.envoyproxy.io/v1alpha1": {"after":"service:kube-system/kube-dns","usual":1.324,"runs":10}
  "crd:gateway.networking.k8s.io/v1": {"after":"service:kube-system/kube-dns","usual":1.31,"runs":10}
  "crd:gateway.networking.k8s.io/v1beta1": {"after":"service:kube-system/kube-dns","usual":1.326,"runs":10}
  "crd:monitoring.coreos.com/v1": {"after":"crd:cilium.io/v2","usual":1.548,"runs":10}
  "crd:pxc.percona.com/v1": {"after":"service:ingress-nginx/ingress-nginx-controller","usual":1.277,"runs":10}
  "etcd.leader_elected": {"after":"etcd.started","usual":0.506,"runs":10}
  "etcd.serving": {"after":"etcd.leader_elected","usual":0.002,"runs":10}
  "etcd.started": {"after":"etcd.started","usual":0.0,"runs":10}
  "service:apps/api": {"after":"crd:pxc.percona.com/v1","usual":1.056,"runs":10}
  "service:apps/mysql": {"after":"service:ingress-nginx/ingress-nginx-controller","usual":1.308,"runs":10}
  "service:apps/web": {"after":"crd:pxc.percona.com/v1","usual":1.047,"runs":10}
  "service:cert-manager/cert-manager": {"after":"crd:cilium.io/v2","usual":1.488,"runs":9}
  "service:cert-manager/cert-manager-webhook": {"after":"crd:cilium.io/v2","usual":1.532,"runs":9}
  "service:default/kubernetes": {"after":"apiserver.serving","usual":1.79,"runs":10}
  "service:ingress-nginx/ingress-nginx-controller": {"after":"crd:acme.cert-manager.io/v1","usual":1.148,"runs":10}
  "service:ingress-nginx/ingress-nginx-controller-admission": {"after":"crd:acme.cert-manager.io/v1","usual":1.148,"runs":10}
  "service:kube-system/kube-dns": {"after":"service:default/kubernetes","usual":0.303,"runs":10}
  "service:monitoring/grafana": {"after":"crd:cilium.io/v2","usual":1.589,"runs":10}
  "service:monitoring/prometheus": {"after":"crd:cilium.io/v2","usual":1.591,"runs":10}
  "span": {"after":"service:apps/web","usual":7.867,"runs":10}
end: true
