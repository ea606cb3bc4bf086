//! What the targets in `fuzz/` call. It is compiled only by `cargo fuzz`, and is no part of the library.

use std::sync::LazyLock;

use clap::ValueEnum;

use crate::baseline::Baseline;
use crate::extract::{Clocks, Extractor, Moment};
use crate::judge::{Overview, judge_confirmed};
use crate::learn::Model;
use crate::log::{self, Cursor, Stamp};
use crate::report::{self, Against, Format, Report, Run, summary, terminal};
use crate::scenario::Scenario;
use crate::text::Text;
use crate::time::Elapsed;
use crate::timeline::{self, Timeline};
use crate::upkeep::Update;
use crate::yaml::Document;

const LOG: &[u8] = include_bytes!("../samples/healthy/kube-apiserver.log");

static SCENARIO: LazyLock<Scenario> = LazyLock::new(|| Scenario::load(None).unwrap());
static RUN: LazyLock<Timeline> = LazyLock::new(|| extractor(&SCENARIO).extract_text(LOG, LOG.len(), false).unwrap());
static BASELINE: LazyLock<Baseline> =
    LazyLock::new(|| Baseline::from_document(&document(include_bytes!("../baselines/sample.yaml"))).unwrap());

fn document(bytes: &[u8]) -> Document {
    Document { path: "fuzzed.yaml".into(), text: String::from_utf8_lossy(bytes).into_owned() }
}

fn extractor(scenario: &Scenario) -> Extractor<'_> {
    Extractor::new(scenario, Default::default(), Default::default()).unwrap()
}

/// Whatever opens must also be judged, reported and accepted.
fn judge(run: &Timeline, baseline: &Baseline, scenario: &Scenario) {
    let model = Model::new(baseline, scenario);
    let runs = vec![Run { argument: Text::default(), outcome: Ok(judge_confirmed(&model, run, &RUN)) }];
    let report = Report { against: Against::Before(Vec::new()), runs };
    terminal::render(&report, true);
    for format in Format::value_variants() {
        report.render(*format).unwrap();
    }
    let mut update = Update::of(baseline.clone(), scenario);
    if let (Ok(Ok(())), Ok((updated, _))) = (update.accept(run, &[], None), update.finish()) {
        let yaml = updated.to_yaml(&summary::render(&updated, &Overview::of(&model), &[])).unwrap();
        Baseline::from_document(&document(yaml.as_bytes())).unwrap();
    }
}

/// A whole stream, with its sections and wrappers. The size of the buffer must not matter.
pub fn wrappers(text: &[u8]) {
    static EXTRACTOR: LazyLock<Extractor> = LazyLock::new(|| extractor(&SCENARIO));
    let [whole, in_parts] = [text.len() + 1, 16]
        .map(|buffer_bytes| EXTRACTOR.extract_text(text, buffer_bytes, text.len().is_multiple_of(2)));
    assert_eq!(whole, in_parts);
    whole.as_ref().map(|run| report::timeline::render(run, true));
}

/// Any text after the first line of a list, so that it is taken for objects.
pub fn objects(text: &[u8]) {
    wrappers(&[b"{\"apiVersion\": \"v1\",\n", text].concat());
    wrappers(&[b"apiVersion: v1\n", text].concat());
}

/// Any text inside each layout of an export, and as a task's result.
pub fn exports(text: &[u8]) {
    for start in [
        "",
        "{\"events\":[",
        "@timestamp,@message,@logStream\n",
        "[{\"phase\":\"run\",",
        "ok: [a] => ",
        "insertId: a\n",
    ] {
        wrappers(&[start.as_bytes(), text].concat());
    }
}

pub fn formats(line: &[u8]) {
    let record = log::parse(line);
    for rule in &SCENARIO.rules {
        rule.apply(&record);
    }
    Text::quote(&String::from_utf8_lossy(&record.message));
}

pub fn stamps(bytes: &[u8]) {
    for parse in [Stamp::iso, Stamp::klog, Stamp::syslog, Stamp::date, Stamp::time_of_day] {
        parse(&mut Cursor(bytes));
    }
    Stamp::epoch(bytes);
    let text = String::from_utf8_lossy(bytes);
    let _ = (text.parse::<Elapsed>().map(|time| time.roughly().to_string()), Clocks::parse_zone(&text));
    if let Ok(moment) = text.parse::<Moment>() {
        moment.to_string().parse::<Moment>().ok();
    }
}

pub fn scenario(yaml: &[u8]) {
    let Ok(scenario) = Scenario::from_document(&document(yaml)) else { return };
    if let Some(run) = extractor(&scenario).extract_text(LOG, LOG.len(), false) {
        judge(&run, &Baseline::of([&*RUN]), &scenario);
    }
}

pub fn baseline(yaml: &[u8]) {
    if let Ok(baseline) = Baseline::from_document(&document(yaml)) {
        judge(&RUN, &baseline, &SCENARIO);
    }
}

pub fn timeline(json: &[u8]) {
    let Ok(run) = timeline::saved::open(json) else { return };
    report::timeline::render(&run, true);
    judge(&run, &Baseline { runs: BASELINE.runs[..2].to_vec(), ..BASELINE.clone() }, &SCENARIO);
    judge(&RUN, &Baseline::of([&run]), &SCENARIO);
}
