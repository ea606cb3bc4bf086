//! What each cloud and shipper calls the parts of a record. The first name that a record has is taken.
//! A dot goes into an object, or is part of a column's name.

/// The line itself.
pub const LINE: &[&str] = &[
    "textPayload",         // Cloud Logging
    "jsonPayload.MESSAGE", // Cloud Logging, from a node's journal
    "jsonPayload.message",
    "jsonPayload.log",
    "jsonPayload.msg",
    "jsonPayload",
    "properties.log",   // Azure, in a storage account or an event hub
    "log_s",            // Azure's table AzureDiagnostics
    "LogMessage",       // Azure's table ContainerLogV2
    "Message",          // Azure's table AKSControlPlane
    "@message",         // CloudWatch Logs Insights
    "log",              // fluent-bit and fluentd
    "MESSAGE",          // the journal
    "message",          // CloudWatch, Elastic and Vector
    "msg",              // Talos
    "line",             // Loki
    "Line",             // Grafana's CSV
    "body.stringValue", // OpenTelemetry
    "_raw",             // Splunk
    "result._raw",
];

pub const TIME: &[&str] = &[
    "talos-time",
    "time",
    "timestamp",
    "@timestamp",
    "TimeGenerated",
    "TimeGenerated [UTC]",
    "__REALTIME_TIMESTAMP",
    "date",
    "tsNs",
    "Time",
    "timeUnixNano",
    "_time",
    "result._time",
];

pub const NAMESPACE: &[&str] = &[
    "kubernetes.namespace_name",
    "kubernetes.pod_namespace",
    "kubernetes.namespace",
    "resource.labels.namespace_name",
    "labels.namespace",
    "stream.namespace",
    "fields.namespace",
    "PodNamespace",
    "resource.attributes.k8s.namespace.name",
];

pub const POD: &[&str] = &[
    "kubernetes.pod_name",
    "kubernetes.pod.name",
    "resource.labels.pod_name",
    "labels.pod",
    "stream.pod",
    "fields.pod",
    "properties.pod",
    "pod_s",
    "PodName",
    "resource.attributes.k8s.pod.name",
];

pub const CONTAINER: &[&str] = &[
    "kubernetes.container_name",
    "kubernetes.container.name",
    "resource.labels.container_name",
    "labels.container",
    "stream.container",
    "fields.container",
    "ContainerName",
    "resource.attributes.k8s.container.name",
];

/// A service on a host.
pub const UNIT: &[&str] = &[
    "jsonPayload.SYSLOG_IDENTIFIER",
    "SYSLOG_IDENTIFIER",
    "talos-service",
    "labels.unit",
    "stream.unit",
    "systemd.unit",
];

/// Whatever else tells programs apart, where there is no pod and no unit.
pub const STREAM: &[&str] = &[
    "logStreamName",
    "logStream",
    "@logStream",
    "resource.labels.component_name",
    "log.file.path",
    "labels.filename",
    "stream.filename",
    "labels.container",
    "stream.container",
    "logName",
    "attributes.log.file.path",
    "result.source",
    "sourcetype",
];

pub const NODE: &[&str] = &[
    "kubernetes.host",
    "kubernetes.node.name",
    "kubernetes.pod_node_name",
    "jsonPayload._HOSTNAME",
    "_HOSTNAME",
    "resource.labels.node_name",
    "labels.compute.googleapis.com/resource_name",
    "labels.node_name",
    "stream.node_name",
    "host.name",
    "Computer",
    "resource.attributes.k8s.node.name",
    "result.host",
];

/// The parts of a klog header, which GKE takes apart.
pub const SEVERITY: &[&str] = &["severity"];
pub const CALLER: &[&str] = &["sourceLocation.file"];

/// What a task of Ansible's printed.
pub const OUTPUT: &[&str] = &["stdout", "stderr", "msg"];

/// The arrays that hold a document's records.
pub const LISTS: &[&str] = &[
    "events",    // CloudWatch
    "logEvents", // a subscription to it
    "results",   // Logs Insights, and a loop of Ansible's
    "entries",   // Cloud Logging
    "records",   // Azure
    "tables",
    "rows",
    "result", // Loki
    "streams",
    "values",
    "hits",  // Elastic
    "plays", // Zuul, and Ansible's JSON callback
    "tasks",
    "resourceLogs", // OpenTelemetry
    "scopeLogs",
    "logRecords",
];

/// A document with one of these is not the last page. CloudWatch's `nextForwardToken` is on the last one too.
pub const NEXT_PAGE: &[&str] = &["nextToken", "NextToken", "nextPageToken"];
/// How many records all the pages have.
pub const TOTAL: &[&str] = &["hits.total.value", "statistics.recordsMatched"];
/// Fields with the values that say that a query stopped at a limit. Elasticsearch stops counting at 10,000.
pub const LIMITED: &[(&str, &[&str])] =
    &[("hits.total.relation", &["gte"]), ("terminated_early", &["true"]), ("error.code", &["PartialError"])];
/// The same for a query that is still running, or gave up.
pub const UNFINISHED: &[(&str, &[&str])] = &[
    ("status", &["Scheduled", "Running", "Failed", "Cancelled", "Timeout", "Unknown"]),
    ("timed_out", &["true"]),
    ("is_partial", &["true"]),
    ("is_running", &["true"]),
    ("preview", &["true"]),
];

pub fn is_known(name: &str) -> bool {
    [LINE, TIME, NAMESPACE, POD, CONTAINER, UNIT, STREAM, NODE, SEVERITY, CALLER]
        .iter()
        .any(|names| names.contains(&name))
}
