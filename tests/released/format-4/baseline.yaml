# A bootgate baseline of 1 run. `bootgate update` writes it; change policy in a scenario.
# The newest run: recreate-has-a-gap.tar.xz (60bd1919c5a7)
# Note: the limits are wide; it wants 9 more runs
#
# An activity fails over the limit of any of its parts. These are the longest of 9.
#      usual     limit   catches  activity
#     1.30 s    6.40 s   +5.10 s  workload recreate-has-a-gap/shop: stop
#     2.00 s    8.00 s   +6.00 s  workload recreate-has-a-gap/shop: volume
#     4.00 s    13.0 s   +9.00 s  workload recreate-has-a-gap/shop: start
#     6.70 s    18.0 s   +11.3 s  downtime recreate-has-a-gap/shop
#
format: 4
runs:
- run: {"name":"recreate-has-a-gap.tar.xz","id":"60bd1919c5a7"}
  started_at: "2027-01-02T13:07:52.01174Z"
  milestones: {"deploy.started": 0.0}
  activities: [{"id":"release:recreate-has-a-gap/app","start_s":0.587,"end_s":8.039,"is_upgrade":true,"parent":null,"facts":{},"seen_in":"helm-secrets","other_times":[{"seen_in":"workloads","start_s":0.656,"end_s":7.987,"is_upgrade":true}]},
    {"id":"workload:recreate-has-a-gap/shop","start_s":0.656,"end_s":7.987,"is_upgrade":true,"parent":"release:recreate-has-a-gap/app","facts":{"grace period":"2 s","image":"nginx:1.21","probe's initial delay":"0 s","replicas":"1","requests":"none","strategy":"Recreate"},"causes_s":{"stop":1.324,"scheduling":0.007,"volume":1.977,"start":4.023},"probe_period_s":1.0,"seen_in":"pods"},
    {"id":"downtime:recreate-has-a-gap/shop","start_s":1.297,"end_s":8.002,"is_upgrade":true,"parent":null,"facts":{},"seen_in":"pods"}]
  seen_in: ["events", "helm", "helm-secrets", "pods", "resources", "workloads"]
  window: "recording"
  scope: ["recreate-has-a-gap"]
  untimed: ["crd:network.example.com/v1", "crds.registered", "service:recreate-has-a-gap/shop", "services.allocated"]
  components: {}
  rules: {"apiserver.serving": "1", "apiserver.started": "1", "containerd.ready": "1", "controller_manager.leading": "1", "crd:*/*": "1",
    "etcd.leader_elected": "1", "etcd.serving": "1", "etcd.started": "1", "kubelet.started": "1", "node.ready": "1", "node.registered": "1",
    "scheduler.leading": "1", "service:*": "1"}
original_times:
  "deploy.started": {"after":"deploy.started","usual":0.0,"runs":1}
  "downtime:recreate-has-a-gap/shop": {"after":"upgrade","usual":6.705,"runs":1}
  "span": {"after":"release:recreate-has-a-gap/app","usual":7.452,"runs":1}
  "workload:recreate-has-a-gap/shop": {"after":"upgrade","usual":7.331,"runs":1}
end: true
