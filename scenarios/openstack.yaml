# yaml-language-server: $schema=scenario.schema.json
#
# OpenStack on Kubernetes, as Atmosphere deploys it. The apiserver's log is all that it needs.
format: 1

milestones:
  - id: openstack.database_requested
    component: kube-apiserver
    literal: quota admission added evaluator
    regex: 'for: perconaxtradbclusters\.'

  # The deploy adds this Service once the database is ready.
  - id: openstack.database
    component: kube-apiserver
    literal: allocated clusterIPs
    fields: {service: ^openstack/percona-xtradb-haproxy-metrics$}

  - id: openstack.identity
    component: kube-apiserver
    literal: allocated clusterIPs
    fields: {service: ^openstack/keystone-api$}

  - id: openstack.dashboard
    component: kube-apiserver
    literal: allocated clusterIPs
    fields: {service: ^openstack/horizon$}

policy:
  required: [openstack.database, openstack.identity, openstack.dashboard]
  deadlines:
    span: 30m
