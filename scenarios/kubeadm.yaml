# yaml-language-server: $schema=scenario.schema.json
#
# A cluster made by kubeadm or kind, with the logs of all four static pods.
format: 1

milestones:
  # kube-proxy is the first DaemonSet, and the last thing that `kubeadm init` applies.
  - id: kubeadm.addons_applied
    component: kube-apiserver
    literal: quota admission added evaluator
    regex: 'for: daemonsets\.apps'

symptoms:
  - {name: container back-off, component: kubelet, literal: Error syncing pod, fields: {err: BackOff}, shared: true}

policy:
  required: [etcd.leader_elected, apiserver.serving, controller_manager.leading, scheduler.leading]
  deadlines:
    # kubeadm itself gives up on the control plane after four minutes.
    apiserver.serving: 4m
