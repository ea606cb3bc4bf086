//! Zuul's record of a playbook.

use serde_json::Value;

use super::{Body, Object};
use crate::object::value::{each, time};
use crate::text::Text;

pub fn read(fields: &Value, object: &mut Object) -> Option<Body> {
    let task = |entry: &Value| {
        let (name, times) = (entry["task"]["name"].as_str()?, &entry["task"]["duration"]);
        let name = entry["role"]["name"].as_str().map_or_else(|| name.to_owned(), |role| format!("{role} : {name}"));
        Some((Text::from(name), time(&times["start"])?, time(&times["end"])))
    };
    let tasks: Vec<_> = each(&fields["plays"]).iter().flat_map(|play| each(&play["tasks"])).filter_map(task).collect();
    object.created = tasks.first()?.1;
    Some(Body::Playbook(tasks))
}
