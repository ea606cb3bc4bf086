//! The pod that a collector's layout names. The cluster's workloads may run an etcd or an apiserver of their own.

use super::Log;
use crate::extract::stream::Stream;
use crate::scenario::Scenario;

/// Far more than a crash loop reaches in a CI job, and few enough to list.
pub const MOST_RESTARTS: usize = 1000;

#[derive(Debug, PartialEq)]
pub struct Pod<'a> {
    pub namespace: Option<&'a str>,
    pub name: &'a str,
}

impl<'a> Pod<'a> {
    /// `place` is a path, a section's title or a line's label.
    pub fn at(place: &'a str) -> Option<Self> {
        let parts: Vec<&str> = place.split('/').collect();
        let (namespace, name) = match parts[..] {
            ["pod", name, _] => return Some(Self { namespace: None, name }),
            [.., "podlogs", file] => {
                let file = file.trim_end_matches("-previous");
                file.strip_prefix("kube-system-").map_or(("", file), |name| ("kube-system", name))
            }
            [.., "pod-logs" | "failed-pods", namespace, name, _] | [.., namespace, name, "logs.txt"] => {
                (namespace, name)
            }
            [.., namespace @ "kube-system", name, _] => (namespace, name),
            [.., folder, _, _] if let Some([namespace, name]) = with_id(folder) => (namespace, name),
            [.., file] if let Some([name, namespace]) = with_id(file) => (namespace, name),
            _ => parts.windows(4).find_map(|parts| match parts {
                ["namespaces", namespace, "pods", name] => Some((*namespace, *name)),
                _ => None,
            })?,
        };
        Some(Self { namespace: Some(namespace), name })
    }

    pub fn of(log: &Log<'a>) -> Option<Self> {
        Self::of_stream(log.path, log.stream)
    }

    pub fn of_stream(path: &'a str, stream: &'a Stream) -> Option<Self> {
        // As a dump's sections and an export's records have it.
        let in_three_parts = |place: &'a str| match place.split('/').collect::<Vec<_>>()[..] {
            [namespace, name, container] if !container.contains('.') => Some(Self { namespace: Some(namespace), name }),
            _ => None,
        };
        let named = |place: &'a str| Self::at(place).or_else(|| in_three_parts(place));
        let by_label = named(&stream.label).filter(|_| stream.unit().is_none());
        by_label.or_else(|| named(&stream.section)).or_else(|| Self::at(path))
    }

    /// A static pod is named `COMPONENT-NODE`.
    pub fn node(&self, scenario: &Scenario) -> Option<&'a str> {
        let is_the_clusters = self.namespace.is_none_or(|it| it == "kube-system" || it.starts_with("openshift-"));
        let name = self.name.trim_start_matches("bootstrap-").trim_start_matches("openshift-");
        let mut components = scenario.components.iter().filter(|component| is_the_clusters && component.static_pod);
        let node =
            components.find_map(|component| Some(name.strip_prefix(&*component.name)?.trim_start_matches('-')))?;
        // `etcd-0` is a StatefulSet's.
        node.parse::<u32>().is_err().then_some(node)
    }
}

/// The first two of the kubelet's `NAMESPACE_POD_UID` and `POD_NAMESPACE_CONTAINER-ID.log`.
fn with_id(part: &str) -> Option<[&str; 2]> {
    let [first, second, id] = part.split('_').collect::<Vec<_>>()[..] else { return None };
    let is_id = id.bytes().filter(u8::is_ascii_hexdigit).count() >= 32 || [first, second].contains(&"kube-system");
    is_id.then_some([first, second])
}

/// The kubelet names a container's log by how often it was restarted.
pub fn restart_count(path: &str) -> Option<usize> {
    let [.., folder, _, file] = path.split('/').collect::<Vec<_>>()[..] else { return None };
    with_id(folder)?;
    Some(file.split_once(".log")?.0.parse::<usize>().ok()?.min(MOST_RESTARTS))
}

/// Where the run has the cluster's own control plane, no other pod is taken for a part of it.
pub fn pass_over_workloads(logs: &mut [Log], scenario: &Scenario) {
    let is_static = |index: &_| scenario.component(*index).static_pod;
    // None where the layout names no pod.
    let in_static_pod = |log: &Log| Some(Pod::of(log)?.node(scenario).is_some());
    let is_own = |log: &Log| in_static_pod(log).unwrap_or(log.stream.from_journal);
    if logs.iter().any(|log| log.shows.iter().any(is_static) && is_own(log)) {
        for log in logs.iter_mut().filter(|log| in_static_pod(log) == Some(false)) {
            log.shows.retain(|index| !is_static(index));
        }
    }
}

#[test]
fn each_layout_names_its_pod() {
    let (scenario, id) = (Scenario::load(None).unwrap(), "0c".repeat(16));
    for layout in [
        "primary/pod-logs/failed-pods/NS/POD/etcd.txt",
        "log/pods/NS_POD_ID/etcd/0.log",
        "containers/POD_NS_etcd-ID.log",
        "namespaces/NS/pods/POD/etcd/etcd/logs/current.log",
        "dump/NS/POD/logs.txt",
        "rke2/podlogs/NS-POD-previous",
    ] {
        let node = |namespace, pod| {
            let path = layout.replace("NS", namespace).replace("POD", pod).replace("ID", &id);
            Pod::at(&path).unwrap().node(&scenario).map(str::to_owned)
        };
        assert_eq!(node("kube-system", "etcd-cp-1").as_deref(), Some("cp-1"), "{layout}");
        assert_eq!([node("milvus", "etcd-0"), node("kube-system", "cilium-etcd-0")], [None, None], "{layout}");
    }
    assert_eq!(Pod::at("kube-system/kube-apiserver-previous.log"), None);
    assert_eq!(Pod::at("my_own_folder/etcd/1.log"), None);
}
