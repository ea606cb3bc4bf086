# A bootgate baseline of 1 run. `bootgate update` writes it; change policy in a scenario.
# The newest run: apiserver-august.txt (82e6411847fd)
# Versions: kube-apiserver 1.28.13
# Note: the limits are wide; it wants 9 more runs
#
# A step fails over its limit. A slowdown under the floor, 7.10 s, never does.
#      usual     limit   catches  step
#     1.80 s    10.0 s   +8.20 s  apiserver.started → apiserver.serving
#     1.60 s    11.0 s   +9.40 s  apiserver.serving → service:default/kubernetes
#     1.70 s    11.0 s   +9.30 s  service:default/kubernetes → service:kube-system/kube-dns
#     30.0 s    1m 08s   +38.0 s  service:kube-system/kube-dns → crd:gateway.networking.x-k8s.io/v1alpha1 and 4 more
#     0.50 s    19.0 s   +18.5 s  crd:gateway.networking.k8s.io/v1 → crd:gateway.envoyproxy.io/v1alpha1
#     7.80 s    24.0 s   +16.2 s  crd:gateway.envoyproxy.io/v1alpha1 → crd:cilium.io/v2 and 1 more
#     16.0 s    41.0 s   +25.0 s  crd:cilium.io/v2alpha1 → service:envoy-gateway-system/envoy-gateway
#     14.0 s    36.0 s   +22.0 s  service:envoy-gateway-system/envoy-gateway → crd:cert-manager.io/v1 and 3 more
#     29.0 s    1m 08s   +39.0 s  service:cert-manager/cert-manager → service:ingress-nginx/ingress-nginx-controller-metrics and 3 more
#     6.40 s    28.0 s   +21.6 s  service:ingress-nginx/ingress-nginx-controller-admission → crd:rabbitmq.com/v1beta1 and 1 more
#     5.10 s    21.0 s   +15.9 s  crd:rabbitmq.com/v1alpha1 → service:openstack/rabbitmq-messaging-topology-operator-webhook
#     2.10 s    14.0 s   +11.9 s  service:openstack/rabbitmq-messaging-topology-operator-webhook → crd:pxc.percona.com/v1
#     0.70 s    10.0 s   +9.30 s  crd:pxc.percona.com/v1 → crd:pxc.percona.com/v1-10-0 and 1 more
#     11.0 s    29.0 s   +18.0 s  crd:pxc.percona.com/v1-10-0 → service:openstack/percona-xtradb-cluster-operator
#     0.60 s    9.70 s   +9.10 s  service:openstack/percona-xtradb-cluster-operator → service:openstack/percona-xtradb-haproxy and 1 more
#     1m 28s    3m 10s   +1m 42s  service:openstack/percona-xtradb-haproxy-replicas → service:openstack/percona-xtradb-haproxy-metrics
#     1.90 s    50.0 s   +48.1 s  service:openstack/percona-xtradb-haproxy-metrics → service:openstack/memcached
#     0.80 s    34.0 s   +33.2 s  service:openstack/memcached → service:openstack/memcached-metrics
#     7.60 s    34.0 s   +26.4 s  service:openstack/memcached-metrics → service:auth-system/keycloak and 1 more
#     2m 20s    5m 00s   +2m 40s  service:auth-system/keycloak-metrics → crd:secretgen.carvel.dev/v1alpha1 and 1 more
#     1m 10s    3m 00s   +1m 50s  crd:secretgen.k14s.io/v1alpha1 → crd:monitoring.coreos.com/v1alpha1
#     0.20 s    1m 14s   +1m 14s  crd:monitoring.coreos.com/v1alpha1 → crd:monitoring.coreos.com/v1
#     42.0 s    1m 50s   +1m 08s  crd:monitoring.coreos.com/v1 → service:monitoring/kube-prometheus-stack-prometheus and 5 more
#     15.0 s    1m 05s   +50.0 s  service:monitoring/kube-prometheus-stack-grafana → service:openstack/rabbitmq-keystone
#     51.0 s    1m 50s   +59.0 s  service:openstack/rabbitmq-keystone → service:openstack/keystone-api
#     2m 50s    5m 50s   +3m 00s  service:openstack/keystone-api → service:openstack/horizon and 1 more
#    11m 50s   16m 40s   +4m 50s  the whole span, service:default/kubernetes → service:openstack/horizon-int
#
format: 2
runs:
- run: {"name":"apiserver-august.txt","id":"82e6411847fd"}
  milestones: {"apiserver.started": 0.0, "apiserver.serving": 1.834, "service:default/kubernetes": 3.452, "service:kube-system/kube-dns": 5.133,
    "crd:gateway.networking.x-k8s.io/v1alpha1": 34.713, "crd:gateway.networking.k8s.io/v1beta1": 34.734, "crd:gateway.networking.k8s.io/v1alpha2": 34.785,
    "crd:gateway.networking.k8s.io/v1": 34.826, "crd:gateway.networking.k8s.io/v1alpha3": 34.826, "crd:gateway.envoyproxy.io/v1alpha1": 35.351,
    "crd:cilium.io/v2": 43.182, "crd:cilium.io/v2alpha1": 43.378, "service:envoy-gateway-system/envoy-gateway": 59.541, "crd:cert-manager.io/v1": 73.496,
    "crd:acme.cert-manager.io/v1": 73.512, "service:cert-manager/cert-manager-webhook": 73.544, "service:cert-manager/cert-manager": 73.552,
    "service:ingress-nginx/ingress-nginx-controller-metrics": 102.795, "service:ingress-nginx/ingress-nginx-controller": 102.807,
    "service:ingress-nginx/ingress-nginx-defaultbackend": 102.816, "service:ingress-nginx/ingress-nginx-controller-admission": 102.827,
    "crd:rabbitmq.com/v1beta1": 109.208, "crd:rabbitmq.com/v1alpha1": 109.38, "service:openstack/rabbitmq-messaging-topology-operator-webhook": 114.486,
    "crd:pxc.percona.com/v1": 116.558, "crd:pxc.percona.com/v1-10-0": 117.214, "crd:pxc.percona.com/v1-11-0": 117.214,
    "service:openstack/percona-xtradb-cluster-operator": 127.75, "service:openstack/percona-xtradb-haproxy": 128.394,
    "service:openstack/percona-xtradb-haproxy-replicas": 128.406, "service:openstack/percona-xtradb-haproxy-metrics": 216.447,
    "service:openstack/memcached": 218.341, "service:openstack/memcached-metrics": 219.138, "service:auth-system/keycloak": 226.717,
    "service:auth-system/keycloak-metrics": 226.725, "crd:secretgen.carvel.dev/v1alpha1": 368.516, "crd:secretgen.k14s.io/v1alpha1": 368.556,
    "crd:monitoring.coreos.com/v1alpha1": 438.443, "crd:monitoring.coreos.com/v1": 438.643, "crds.registered": 438.643,
    "service:monitoring/kube-prometheus-stack-prometheus": 480.536, "service:monitoring/kube-prometheus-stack-kube-state-metrics": 480.548,
    "service:monitoring/kube-prometheus-stack-alertmanager": 480.558, "service:monitoring/kube-prometheus-stack-operator": 480.575,
    "service:monitoring/kube-prometheus-stack-prometheus-node-exporter": 480.584, "service:monitoring/kube-prometheus-stack-grafana": 480.594,
    "service:openstack/rabbitmq-keystone": 495.24, "service:openstack/keystone-api": 545.989, "service:openstack/horizon": 712.073,
    "service:openstack/horizon-int": 712.079, "services.allocated": 712.079}
  components: {"kube-apiserver": {"version":"1.28.13","first_s":0.0,"last_s":712.079,"nodes":1,"fresh":true}}
  symptoms: [{"name":"failed webhook call","component":"kube-apiserver","offset_s":48.108,"count":1},
    {"name":"failed webhook call","component":"kube-apiserver","offset_s":59.574,"count":1},
    {"name":"failed webhook call","component":"kube-apiserver","offset_s":480.757,"count":16},
    {"name":"slow request","component":"kube-apiserver","offset_s":570.595,"count":7,"worst_s":0.573}]
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
original_times:
  "apiserver.serving": {"after":"apiserver.started","usual":1.834,"runs":1}
  "apiserver.started": {"after":"apiserver.started","usual":0.0,"runs":1}
  "crd:acme.cert-manager.io/v1": {"after":"service:envoy-gateway-system/envoy-gateway","usual":13.971,"runs":1}
  "crd:cert-manager.io/v1": {"after":"service:envoy-gateway-system/envoy-gateway","usual":13.955,"runs":1}
  "crd:cilium.io/v2": {"after":"crd:gateway.envoyproxy.io/v1alpha1","usual":7.831,"runs":1}
  "crd:cilium.io/v2alpha1": {"after":"crd:gateway.envoyproxy.io/v1alpha1","usual":8.027,"runs":1}
  "crd:gateway.envoyproxy.io/v1alpha1": {"after":"crd:gateway.networking.k8s.io/v1","usual":0.525,"runs":1}
  "crd:gateway.networking.k8s.io/v1": {"after":"service:kube-system/kube-dns","usual":29.693,"runs":1}
  "crd:gateway.networking.k8s.io/v1alpha2": {"after":"service:kube-system/kube-dns","usual":29.652,"runs":1}
  "crd:gateway.networking.k8s.io/v1alpha3": {"after":"service:kube-system/kube-dns","usual":29.693,"runs":1}
  "crd:gateway.networking.k8s.io/v1beta1": {"after":"service:kube-system/kube-dns","usual":29.601,"runs":1}
  "crd:gateway.networking.x-k8s.io/v1alpha1": {"after":"service:kube-system/kube-dns","usual":29.58,"runs":1}
  "crd:monitoring.coreos.com/v1": {"after":"crd:monitoring.coreos.com/v1alpha1","usual":0.2,"runs":1}
  "crd:monitoring.coreos.com/v1alpha1": {"after":"crd:secretgen.carvel.dev/v1alpha1","usual":69.887,"runs":1}
  "crd:pxc.percona.com/v1": {"after":"service:openstack/rabbitmq-messaging-topology-operator-webhook","usual":2.072,"runs":1}
  "crd:pxc.percona.com/v1-10-0": {"after":"crd:pxc.percona.com/v1","usual":0.656,"runs":1}
  "crd:pxc.percona.com/v1-11-0": {"after":"crd:pxc.percona.com/v1","usual":0.656,"runs":1}
  "crd:rabbitmq.com/v1alpha1": {"after":"service:ingress-nginx/ingress-nginx-controller","usual":6.553,"runs":1}
  "crd:rabbitmq.com/v1beta1": {"after":"service:ingress-nginx/ingress-nginx-controller","usual":6.381,"runs":1}
  "crd:secretgen.carvel.dev/v1alpha1": {"after":"service:auth-system/keycloak","usual":141.791,"runs":1}
  "crd:secretgen.k14s.io/v1alpha1": {"after":"service:auth-system/keycloak","usual":141.831,"runs":1}
  "service:auth-system/keycloak": {"after":"service:openstack/memcached-metrics","usual":7.579,"runs":1}
  "service:auth-system/keycloak-metrics": {"after":"service:openstack/memcached-metrics","usual":7.587,"runs":1}
  "service:cert-manager/cert-manager": {"after":"service:envoy-gateway-system/envoy-gateway","usual":14.011,"runs":1}
  "service:cert-manager/cert-manager-webhook": {"after":"service:envoy-gateway-system/envoy-gateway","usual":14.003,"runs":1}
  "service:default/kubernetes": {"after":"apiserver.serving","usual":1.618,"runs":1}
  "service:envoy-gateway-system/envoy-gateway": {"after":"crd:cilium.io/v2","usual":16.163,"runs":1}
  "service:ingress-nginx/ingress-nginx-controller": {"after":"crd:acme.cert-manager.io/v1","usual":29.255,"runs":1}
  "service:ingress-nginx/ingress-nginx-controller-admission": {"after":"crd:acme.cert-manager.io/v1","usual":29.275,"runs":1}
  "service:ingress-nginx/ingress-nginx-controller-metrics": {"after":"crd:acme.cert-manager.io/v1","usual":29.243,"runs":1}
  "service:ingress-nginx/ingress-nginx-defaultbackend": {"after":"crd:acme.cert-manager.io/v1","usual":29.264,"runs":1}
  "service:kube-system/kube-dns": {"after":"service:default/kubernetes","usual":1.681,"runs":1}
  "service:monitoring/kube-prometheus-stack-alertmanager": {"after":"crd:monitoring.coreos.com/v1","usual":41.915,"runs":1}
  "service:monitoring/kube-prometheus-stack-grafana": {"after":"crd:monitoring.coreos.com/v1","usual":41.951,"runs":1}
  "service:monitoring/kube-prometheus-stack-kube-state-metrics": {"after":"crd:monitoring.coreos.com/v1","usual":41.905,"runs":1}
  "service:monitoring/kube-prometheus-stack-operator": {"after":"crd:monitoring.coreos.com/v1","usual":41.932,"runs":1}
  "service:monitoring/kube-prometheus-stack-prometheus": {"after":"crd:monitoring.coreos.com/v1","usual":41.893,"runs":1}
  "service:monitoring/kube-prometheus-stack-prometheus-node-exporter": {"after":"crd:monitoring.coreos.com/v1","usual":41.941,"runs":1}
  "service:openstack/horizon": {"after":"service:openstack/keystone-api","usual":166.084,"runs":1}
  "service:openstack/horizon-int": {"after":"service:openstack/keystone-api","usual":166.09,"runs":1}
  "service:openstack/keystone-api": {"after":"service:openstack/rabbitmq-keystone","usual":50.749,"runs":1}
  "service:openstack/memcached": {"after":"service:openstack/percona-xtradb-haproxy-metrics","usual":1.894,"runs":1}
  "service:openstack/memcached-metrics": {"after":"service:openstack/memcached","usual":0.797,"runs":1}
  "service:openstack/percona-xtradb-cluster-operator": {"after":"crd:pxc.percona.com/v1-10-0","usual":10.536,"runs":1}
  "service:openstack/percona-xtradb-haproxy": {"after":"service:openstack/percona-xtradb-cluster-operator","usual":0.644,"runs":1}
  "service:openstack/percona-xtradb-haproxy-metrics": {"after":"service:openstack/percona-xtradb-haproxy","usual":88.041,"runs":1}
  "service:openstack/percona-xtradb-haproxy-replicas": {"after":"service:openstack/percona-xtradb-cluster-operator","usual":0.656,"runs":1}
  "service:openstack/rabbitmq-keystone": {"after":"service:monitoring/kube-prometheus-stack-alertmanager","usual":14.646,"runs":1}
  "service:openstack/rabbitmq-messaging-topology-operator-webhook": {"after":"crd:rabbitmq.com/v1alpha1","usual":5.106,"runs":1}
end: true
