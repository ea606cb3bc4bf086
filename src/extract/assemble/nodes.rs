//! What a stream's place says: its node, and the log that it was rotated out of.

use super::Log;
use super::pods::Pod;
use crate::scenario::Scenario;
use crate::text::Text;

/// The node that a wrapper, a section or a collector's layout names. A file's own name is too unreliable.
pub fn node(log: &Log, scenario: &Scenario) -> Option<Text> {
    if !log.stream.node.is_empty() {
        return Some(log.stream.node.clone());
    }
    let parts = || log.path.split('/');
    let before = |folders: &[&str]| Some(parts().zip(parts().skip(1)).find(|(_, next)| folders.contains(next))?.0);
    let pod = || Pod::of(log)?.node(scenario).filter(|node| !node.is_empty());
    before(&["service-logs", "kubernetes-logs"]).or_else(pod).or_else(|| before(&["pod-logs"])).map(Text::new)
}

/// Whether the paths differ in one folder's name alone, and that is not the name of an earlier try.
pub fn are_of_two_hosts(a: &str, b: &str) -> bool {
    const EARLIER: [&str; 8] = ["prev", "old", "failed", "exited", "before", "attempt", "try", "restart"];
    let [a, b] = [a, b].map(|path| path.split('/').collect::<Vec<_>>());
    let differing: Vec<_> = a.iter().zip(&b).filter(|(a, b)| a != b).collect();
    let [(own, other)] = differing[..] else { return false };
    // A runtime names a container's folder by its id.
    let is_a_host = |name: &str| {
        name.bytes().filter(u8::is_ascii_hexdigit).count() < 32 && !EARLIER.iter().any(|word| name.contains(word))
    };
    a.len() == b.len() && a.last() == b.last() && is_a_host(own) && is_a_host(other)
}

/// `0.log` for `0.log.20260102-030405.gz`, and for logrotate's `0.log.1`.
pub fn before_rotation(path: &str) -> &str {
    let is_added = |suffix: &str| {
        matches!(suffix, "gz" | "zst" | "xz" | "tmp")
            || suffix.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-')
    };
    let mut live = path;
    while let Some((rest, _)) = live.rsplit_once('.').filter(|(_, suffix)| is_added(suffix)) {
        live = rest;
    }
    if live.ends_with(".log") { live } else { path }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_layout_names_its_node() {
        let scenario = Scenario::load(None).unwrap();
        let node = |path| Log::new(&Text::new(path), &Default::default(), &scenario).node.map(|node| node.to_string());
        for path in [
            "primary/pod-logs/failed-pods/kube-system/etcd-cp-1/etcd.txt",
            "log/pods/kube-system_kube-apiserver-cp-1_0c00/kube-apiserver/0.log",
            "containers/etcd-cp-1_kube-system_etcd-21d2.log",
            "namespaces/openshift-etcd/pods/etcd-cp-1/etcd/etcd/logs/current.log",
            "cp-1/kubernetes-logs/kube-system/kube-apiserver-exited.log",
            "rke2/podlogs/kube-system-etcd-cp-1-previous",
        ] {
            assert_eq!(node(path).as_deref(), Some("cp-1"), "{path}");
        }
        assert_eq!(node("kube-system/kube-apiserver-previous.log"), None);
    }

    #[test]
    fn a_restart_is_no_rotation() {
        assert_eq!(before_rotation("etcd/0.log.20260102-030405.gz"), "etcd/0.log");
        assert_eq!(before_rotation("etcd/1.log"), "etcd/1.log");
        assert_eq!(before_rotation("10.0.0.1"), "10.0.0.1");
    }
}
