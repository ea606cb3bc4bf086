//! The headings that part one file into the logs of several containers.

use super::cursor::Cursor;
use crate::text::Text;

pub const MARKS: [&str; 3] = ["==== START logs for ", "==== END logs for ", "==> "];

/// The title of the section that `line` begins. It is empty for the text between sections.
pub fn heading(line: &[u8]) -> Option<Text> {
    let mut text = Cursor(line.trim_ascii());
    if text.skip("==== END logs for ").is_some() {
        return Some(Text::default());
    }
    // `kubectl cluster-info dump`
    if text.skip("==== START logs for container ").is_some() {
        let container = text.name()?;
        let pod = text.skip(" of pod ").and_then(|()| text.until(b' '))?;
        return Some(Text::from_bytes(&[pod, container].join(&b'/')));
    }
    // `minikube logs`, and `tail` given several files
    text.skip("* ");
    Some(Text::from_bytes(text.0.strip_prefix(b"==> ")?.strip_suffix(b" <==")?))
}

#[test]
fn reads_dump_and_minikube_headings() {
    let title = |line: &str| heading(line.as_bytes()).map(|title| title.to_string());
    assert_eq!(title("==== START logs for container etcd of pod ns/etcd-a ====\r").unwrap(), "ns/etcd-a/etcd");
    assert_eq!(title("* ==> etcd [0bb5] <==").unwrap(), "etcd [0bb5]");
    assert_eq!(title("==> installing"), None);
}
