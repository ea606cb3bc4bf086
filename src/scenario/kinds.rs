//! What the status of each kind of resource means: the scenario's own rows, and then those of `scenarios/kinds.yaml`.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::yaml::Document;

/// Of the fields in a status that we do not know, only errors and those whose names end so are read. Any other may hold a secret.
const TELLING: [&str; 10] =
    ["phase", "state", "status", "health", "healthy", "ready", "message", "reason", "error", "errors"];

/// It is parsed only for a run that has a custom resource.
static BUILT_IN: LazyLock<Vec<KindRow>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Table {
        resources: Vec<KindRow>,
    }
    let table = Document { path: "kinds.yaml".into(), text: include_str!("../../scenarios/kinds.yaml").to_owned() };
    table.parse::<Table>(1, "").map(|table| table.resources).expect("a test parses it")
});

/// Each word is a phase, or a condition: `Ready` if it is true, `Ready=False`, or with its reason `Ready=False/Denied`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct KindRow {
    /// As in `Backup`.
    pub kind: String,
    /// As in `velero.io`. Any unless given.
    pub group: Option<String>,
    /// The field with its phase, as in `status.ceph.health`. It is `phase`, `state`, `status` or `health` in the status unless given.
    pub at: Option<String>,
    /// Any of these says that it is ready. With none, the usual conditions say that.
    #[serde(default)]
    pub ready: Vec<String>,
    /// Any of these says that it is on its way.
    #[serde(default)]
    pub working: Vec<String>,
    /// Any of these says that it has an error, and will try again.
    #[serde(default)]
    pub failing: Vec<String>,
    /// Any of these says that it has failed for good.
    #[serde(default)]
    pub failed: Vec<String>,
    /// Any of these says that it is not meant to be ready.
    #[serde(default)]
    pub idle: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Kinds {
    /// The first row for a kind counts, so a scenario's own go before those that it extends.
    own: Vec<KindRow>,
}

pub fn is_telling(key: &str) -> bool {
    let ends_with =
        |end: &str| key.get(key.len().wrapping_sub(end.len())..).is_some_and(|it| it.eq_ignore_ascii_case(end));
    key.starts_with("err") || TELLING.into_iter().any(ends_with)
}

impl KindRow {
    fn is_for(&self, group: &str, kind: &str) -> bool {
        self.kind.eq_ignore_ascii_case(kind) && self.group.as_ref().is_none_or(|own| own == group)
    }
}

impl Kinds {
    pub(super) fn add(&mut self, row: KindRow) -> Result<(), String> {
        let is_read = |path: &str| matches!(path.split('.').collect::<Vec<_>>()[..], ["status", key] | ["status", _, key] if is_telling(key));
        if !row.at.as_deref().is_none_or(is_read) {
            let ends = TELLING.join(", ");
            return Err(format!(
                "write `at` as status.FIELD or status.PART.FIELD, with a field that ends in one of {ends}"
            ));
        }
        self.own.insert(0, row);
        Ok(())
    }

    pub fn row(&self, group: &str, kind: &str) -> Option<&KindRow> {
        let own = self.own.iter().find(|row| row.is_for(group, kind));
        let is_kubernetes = !group.contains('.') || group.ends_with(".k8s.io");
        if own.is_some() || is_kubernetes { own } else { BUILT_IN.iter().find(|row| row.is_for(group, kind)) }
    }

    pub fn is_described_by_the_user(&self, group: &str, kind: &str) -> bool {
        self.own.iter().any(|row| row.is_for(group, kind))
    }
}

#[test]
fn each_built_in_row_is_valid_and_has_a_kind_of_its_own() {
    let mut kinds = Kinds::default();
    for row in BUILT_IN.iter() {
        assert!(!kinds.is_described_by_the_user(row.group.as_ref().unwrap(), &row.kind), "{}", row.kind);
        kinds.add(row.clone()).unwrap();
    }
}
